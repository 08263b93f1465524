package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.cli.PlacementView.Trial;
import dev.trimtab.connectors.tables.ClusterFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    Duration began = options.age();
    var folder = new FolderView(Progress.meanwhile("Reading", () -> ClusterFolder.read(path)));
    Duration reading = options.age().minus(began);
    Cluster cluster = folder.cluster();
    try (Outputs outputs = options.outputs(folder.folder().files())) {
      int waiting = folder.waiting().length;
      List<Trial> baselines =
          waiting == 0 ? List.of() : Progress.meanwhile("Comparing", () -> baselines(cluster));
      Trial chosen = options.search(waiting, reading, effort -> trial(cluster, method, effort));
      var view = new PlacementView(folder, chosen, baselines);
      return options.conclude(
          view.outcome(path.toString()),
          outputs,
          (files, out) -> files.draft(out, view.table(), view.rows()));
    }
  }

  private List<Trial> baselines(Cluster cluster) {
    return Stream.of(Method.KUBE, Method.CA_WFD)
        .filter(baseline -> baseline != method)
        .parallel()
        .map(baseline -> trial(cluster, baseline, options.seedOnly()))
        .toList();
  }

  private Trial trial(Cluster cluster, Method by, Effort effort) {
    return Trial.of(by, cluster, Placer.place(cluster, by, d, effort));
  }
}
