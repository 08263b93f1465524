package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.RightSizer;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.delegates.models.LoadSource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads containers and their usage into a planner's snapshot. */
public record Observer(Function<String, ContainerSite> sites, SizingPolicy policy)
    implements LoadSource {
  /** Names the forecasting model for one workload, where the run names none. */
  private static final String MODEL_ANNOTATION = "trimtab.dev/model";

  /**
   * A model learns from a bounded number of examples, so more containers would only cost memory.
   */
  private static final int MOST_TO_TRAIN_ON = 500;

  /** Of the containers that use the model, or of all if only a run asked for it. */
  @Override
  public List<Load> loads(String cluster, Model model, Instant now) {
    List<Container> all = sites.apply(cluster).containers().list(Selection.EVERYTHING);
    List<Container> own =
        all.stream()
            .filter(container -> annotatedModel(container).orElse(policy.model()) == model)
            .toList();
    List<Container> users = own.isEmpty() ? all : own;
    int count = Math.min(MOST_TO_TRAIN_ON, users.size());
    List<Container> sample =
        IntStream.range(0, count)
            .mapToObj(i -> users.get((int) ((long) i * users.size() / count)))
            .toList();
    return new RightSizer(policy.withMethod(Method.TRIMTAB).withModel(model), Prices.NONE)
        .trainingLoads(snapshot(cluster, sample, false, now), model);
  }

  SizingSnapshot observe(String cluster, Selection selection, boolean ownModels, Instant now) {
    return snapshot(cluster, sites.apply(cluster).containers().list(selection), ownModels, now);
  }

  /** Those of the named containers that the cluster has. */
  List<Workload> observe(String cluster, Set<String> names, Instant now) {
    List<Container> named =
        sites.apply(cluster).containers().list(Selection.EVERYTHING).stream()
            .filter(container -> names.contains(container.name()))
            .toList();
    return snapshot(cluster, named, false, now).workloads();
  }

  private SizingSnapshot snapshot(
      String cluster, List<Container> containers, boolean ownModels, Instant now) {
    Map<String, List<Usage>> usage =
        sites
            .apply(cluster)
            .usage()
            .history(
                containers.stream().map(Container::name).toList(),
                now.minus(policy.history()),
                now);
    return new SizingSnapshot(
        now,
        containers.stream()
            .map(
                container ->
                    new Workload(
                        container.name(),
                        usage.getOrDefault(container.name(), List.of()),
                        container.replicas(),
                        Optional.of(container.requests()),
                        annotatedModel(container).filter(model -> ownModels),
                        container.metadata()))
            .toList());
  }

  private static Optional<Model> annotatedModel(Container container) {
    String name = container.annotations().getOrDefault(MODEL_ANNOTATION, "");
    return Stream.of(Model.values())
        .filter(model -> model.toString().equalsIgnoreCase(name))
        .findFirst();
  }
}
