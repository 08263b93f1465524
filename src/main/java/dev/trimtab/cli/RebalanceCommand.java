package dev.trimtab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Reassignment;
import dev.trimtab.algorithms.placement.Rebalancer;
import dev.trimtab.algorithms.placement.check.Breach;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.search.Search;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.ClusterFolder;
import dev.trimtab.connectors.tables.RoadefFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code trimtab rebalance}: moves for running containers. */
@Command(
    name = "rebalance",
    description = "Plans moves that even out a cluster's hosts and bring its services together.",
    sortOptions = false,
    customSynopsis = {
      "trimtab rebalance [OPTIONS] FOLDER",
      "       trimtab rebalance [OPTIONS] --roadef MODEL ASSIGNMENT"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RebalanceCommand implements Callable<Integer> {
  private static final int FEWEST_DEFAULT_MOVES = 10;

  @Parameters(paramLabel = "FOLDER", description = "Holds hosts.csv and containers.csv.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--max-moves",
      paramLabel = "N",
      description = "Default: a tenth of the containers; no limit for --drain and --roadef.")
  private @Nullable Integer maxMoves;

  @Option(
      names = "--drain",
      paramLabel = "HOST",
      description = "Empty this host, and move nothing else. Repeat it for several.")
  private List<String> drain = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "NAME",
      converter = PlaceCommand.Methods.class,
      description = "What finds hosts for a drain's containers: ${COMPLETION-CANDIDATES}.")
  private Method method = Method.DEFAULT;

  @Option(
      names = "--roadef",
      description = "Solve an instance of the ROADEF/EURO 2012 challenge. --out is its solution.")
  private boolean roadef;

  @Mixin private PlanningOptions options;

  @Override
  public Integer call() {
    options.check();
    if (paths.size() != (roadef ? 2 : 1)) {
      throw new BadInputException("give one FOLDER, or else --roadef MODEL ASSIGNMENT.");
    }
    if (maxMoves != null && maxMoves < 0) {
      throw new BadInputException("--max-moves must be 0 or more, not " + maxMoves + ".");
    }
    if (roadef && !drain.isEmpty()) {
      throw new BadInputException("--drain is for a folder. Leave it out with --roadef.");
    }
    if (method != Method.DEFAULT && drain.isEmpty()) {
      throw new BadInputException(
          "%s finds hosts for containers, but cannot choose which to move. Add --drain HOST, or leave --method out."
              .formatted(method));
    }
    return roadef ? solve(paths.get(0), paths.get(1)) : rebalance(paths.get(0));
  }

  private int rebalance(Path path) {
    var folder = new FolderView(options.read(() -> ClusterFolder.read(path)));
    Cluster cluster = folder.cluster();
    BitSet drained = drained(cluster, path);
    int running = cluster.containers().count() - folder.waiting().length;
    int usual = drained.isEmpty() ? Math.max(FEWEST_DEFAULT_MOVES, running / 10) : running;
    int budget = requireNonNullElse(maxMoves, usual);
    try (Outputs outputs = options.outputs(folder.folder().files())) {
      Reassignment plan =
          drained.isEmpty()
              ? options.search(running, effort -> Rebalancer.rebalance(cluster, budget, effort))
              : options.search(
                  containersOn(drained, cluster),
                  effort -> Rebalancer.drain(cluster, drained, budget, method, effort));
      var view =
          new ReassignmentView(
              folder, plan, budget, drained.stream().mapToObj(folder::host).toList());
      return options.conclude(
          view.outcome(path.toString()),
          outputs,
          (files, out) -> files.draft(out, view.table(), view.rows()));
    }
  }

  private BitSet drained(Cluster cluster, Path path) {
    var hosts = new BitSet();
    for (String name : drain) {
      int host = cluster.hosts().names().indexOf(name);
      if (host < 0) {
        throw new Failure(
            Exit.BAD_INPUT,
            "--drain: %s has no host \"%s\". Spell it as hosts.csv does.".formatted(path, name));
      }
      hosts.set(host);
    }
    return hosts;
  }

  private static int containersOn(BitSet hosts, Cluster cluster) {
    return (int)
        Arrays.stream(cluster.containers().host()).filter(h -> h >= 0 && hosts.get(h)).count();
  }

  private int solve(Path model, Path assignment) {
    try (Outputs outputs = options.outputs(paths)) {
      Problem given = options.read(() -> feasible(RoadefFiles.read(model, assignment), assignment));
      Cluster cluster = given.cluster();
      int[] original = cluster.containers().host();
      var problem =
          new Problem(cluster, given.costs(), requireNonNullElse(maxMoves, given.maxMoves()));
      int[] solution =
          options.search(original.length, effort -> Search.run(problem, original, effort));
      Checker.require(Checker.atOnce(cluster, solution));
      return options.conclude(
          new RoadefView(problem, solution).outcome(model.toString()),
          outputs,
          (files, out) -> files.draft(out, text -> text.write(line(solution, out))));
    }
  }

  private static Problem feasible(Problem problem, Path assignment) {
    Cluster cluster = problem.cluster();
    List<Breach> broken = FolderView.breaches(cluster, cluster.containers().host());
    if (!broken.isEmpty()) {
      throw new BadInputException(
          assignment,
          "it breaks the %s rule: %s. Give a feasible assignment that belongs to the model."
              .formatted(broken.get(0).rule(), broken.get(0).detail()));
    }
    return problem;
  }

  private static String line(int[] solution, Path out) {
    return Outputs.isJson(out) ? Arrays.toString(solution) + "\n" : RoadefFiles.solution(solution);
  }
}
