package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.cli.PlacementView.Trial;
import dev.trimtab.connectors.tables.ClusterFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code trimtab place}: hosts for new containers. */
@Command(
    name = "place",
    description = "Finds hosts for the containers of a cluster that have none.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class PlaceCommand implements Callable<Integer> {
  /** kube's time grows with hosts times containers. This many take it a few seconds. */
  private static final long MOST_FOR_KUBE = 25_000_000;

  static final class Methods implements ITypeConverter<Method> {
    @Override
    public Method convert(String given) {
      return new Choices<>(List.of(Method.values())).convert(given);
    }
  }

  @Parameters(paramLabel = "FOLDER", description = "Holds hosts.csv and containers.csv.")
  private Path path;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      converter = Methods.class,
      description = "${COMPLETION-CANDIDATES}. The default improves on ca-wfd by searching.")
  private Method method = Method.DEFAULT;

  @Option(
      names = "--d",
      paramLabel = "N",
      description = "How many hosts ca-wfd and its variants compare. Default: ${DEFAULT-VALUE}.")
  private int d = Method.PAPER_D;

  @Mixin private PlanningOptions options;

  @Override
  public Integer call() {
    options.check();
    if (d < 1) {
      throw new Failure(Exit.BAD_INPUT, "--d must be at least 1, not " + d + ".");
    }
    var folder = new FolderView(options.read(() -> ClusterFolder.read(path)));
    try (Outputs outputs = options.outputs(folder.folder().files())) {
      PlacementView view = place(folder);
      return options.conclude(
          view.outcome(path.toString()),
          outputs,
          (files, out) -> files.draft(out, view.table(), view.rows()));
    }
  }

  /**
   * The baselines run beside the search, so that a slow one cannot make the command late. Other
   * methods get none, as kube's time would dwarf theirs.
   */
  private PlacementView place(FolderView folder) {
    Cluster cluster = folder.cluster();
    int waiting = folder.waiting().length;
    Map<Method, CompletableFuture<Trial>> started = new LinkedHashMap<>();
    List<Method> late = new ArrayList<>();
    boolean compares = method == Method.DEFAULT && waiting > 0;
    for (Method baseline : compares ? List.of(Method.KUBE, Method.CA_WFD) : List.<Method>of()) {
      if (baseline == Method.KUBE && (long) waiting * cluster.hosts().count() > MOST_FOR_KUBE) {
        late.add(baseline);
      } else {
        started.put(
            baseline,
            CompletableFuture.supplyAsync(
                () -> trial(cluster, baseline, options.seedOnly()),
                work -> new Thread(work, "baseline").start()));
      }
    }
    Trial chosen = options.search(waiting, effort -> trial(cluster, method, effort));
    List<Trial> baselines = new ArrayList<>();
    started.forEach(
        (baseline, trial) ->
            options.await(trial).ifPresentOrElse(baselines::add, () -> late.add(baseline)));
    return new PlacementView(folder, chosen, baselines, late);
  }

  private Trial trial(Cluster cluster, Method by, Effort effort) {
    return Trial.of(by, cluster, Placer.place(cluster, by, d, effort));
  }
}
