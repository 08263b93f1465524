package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.WorkLog;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.rightsizing.Backlog;
import dev.trimtab.algorithms.rightsizing.Capacity;
import dev.trimtab.algorithms.rightsizing.Circumstances;
import dev.trimtab.algorithms.rightsizing.Gaps;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Mode;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.RightSizer;
import dev.trimtab.algorithms.rightsizing.Savings;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Strain;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.WorkQueue;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.ContainerCluster;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.load.MeasuredLoad;
import dev.trimtab.delegates.models.LoadSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
  public void checkCluster(String cluster) {
    containers(cluster);
  }

  @Override
  public List<Load> loads(String cluster, Model model, Instant now) {
    List<Container> all =
        containers(cluster).list(Selection.EVERYTHING).stream()
            .filter(Observer::isIncluded)
            .toList();
    List<Container> own =
        all.stream()
            .filter(
                container ->
                    ownModel(container, queue(cluster, container, now)).orElse(policy.model())
                        == model)
            .toList();
    List<Container> users = own.isEmpty() ? all : own;
    int count = Math.min(MOST_TO_TRAIN_ON, users.size());
    List<Container> sample =
        IntStream.range(0, count)
            .mapToObj(i -> users.get((int) ((long) i * users.size() / count)))
            .toList();
    return new RightSizer(policy.withMethod(Method.TRIMTAB).withModel(model), Prices.NONE)
        .trainingLoads(new SizingSnapshot(now, withUsage(cluster, sample, false, now)), model);
  }

  private ContainerCluster containers(String cluster) {
    return sites.apply(cluster).containers();
  }

  /** Whether every worker runs with requests that cover what this kind of work took before. */
  public boolean hasRoom(Workers workers, Map<String, String> kind) {
    ContainerSite site = sites.apply(workers.cluster());
    Instant now = site.clock().instant();
    Optional<Container> found = site.containers().find(workers.container());
    if (found.isEmpty() || !found.get().settled()) {
      return found.isEmpty();
    }
    MeasuredLoad past =
        workers.load(now.minus(policy.withMode(Mode.FOLLOW).history()), now.plusSeconds(1));
    WorkQueue queue =
        new WorkQueue(past.running(), WorkLog.of(now.getEpochSecond(), List.of(kind)));
    return Backlog.fits(
        new Workload(
            workers.container(),
            past.usage(),
            found.get().replicas(),
            Optional.of(found.get().requests()),
            Optional.empty(),
            Map.of(),
            Optional.of(queue)),
        now,
        policy.withMode(Mode.FOLLOW));
  }

  /**
   * Every selected container, with all that bounds it.
   *
   * @param ownModels whether a workload's annotation may choose its model
   */
  public SizingSnapshot observe(
      String cluster, Selection selection, boolean ownModels, Instant now) {
    ContainerSite site = sites.apply(cluster);
    List<String> unchecked = new ArrayList<>();
    List<Container> containers = site.containers().list(selection, unchecked::add);
    Capacity capacity = capacity(site, containers);
    List<Workload> workloads = withUsage(cluster, containers, ownModels, now);
    List<Container> sized = containers.stream().filter(Observer::isIncluded).toList();
    site.usage().requireSameCluster(sized, start(now), now);
    unchecked.addAll(site.usage().unchecked(sized));
    Map<String, Strain> strain = site.usage().strain(included(containers), start(now), now);
    List<String> lacking =
        workloads.parallelStream()
            .filter(one -> one.lacksData(now, policy))
            .map(Workload::name)
            .toList();
    Map<String, String> coverage =
        lacking.isEmpty() ? Map.of() : site.usage().coverage(lacking, start(now), now);
    return new SizingSnapshot(
        now,
        workloads.stream()
            .map(
                one ->
                    one.with(
                        one.circumstances()
                            .with(
                                strain.getOrDefault(one.name(), Strain.NONE),
                                Optional.ofNullable(coverage.get(one.name())))))
            .toList(),
        capacity.alsoUnchecked(unchecked));
  }

  /** Those of the named containers that the cluster has, with their usage. */
  List<Workload> observe(String cluster, Set<String> names, Instant now) {
    return withUsage(cluster, named(sites.apply(cluster), names), false, now);
  }

  /** Those of the named containers that the cluster has, with their bounds but no usage. */
  SizingSnapshot bounds(String cluster, Set<String> names) {
    ContainerSite site = sites.apply(cluster);
    List<Container> containers = named(site, names);
    return new SizingSnapshot(
        site.clock().instant(),
        containers.stream()
            .map(one -> workload(one, List.of(), Optional.empty(), Optional.empty()))
            .toList(),
        capacity(site, containers));
  }

  /** What a change has freed. Only a job's runs, or a request left to a default, cost a call. */
  List<Saving> savings(String cluster, Container container, Change<Size> change, Prices prices) {
    ContainerSite site = sites.apply(cluster);
    Instant now = site.clock().instant();
    boolean defaulted =
        Stream.of(change.before().requests(), change.after().requests())
            .anyMatch(requests -> requests.millicores() == 0 || requests.memoryBytes() == 0);
    SizingSnapshot snapshot =
        new SizingSnapshot(
            now,
            container.constraints().intermittent()
                ? withUsage(cluster, List.of(container), false, now)
                : List.of(workload(container, List.of(), Optional.empty(), Optional.empty())),
            defaulted
                ? site.containers().capacity(Set.of(container.namespace()))
                : Capacity.UNBOUNDED);
    return Savings.of(snapshot, policy, change, prices, Saving.Basis.MEASURED);
  }

  /** One listing, of one namespace if that holds them all. */
  private static List<Container> named(ContainerSite site, Set<String> names) {
    List<String> namespaces =
        names.stream().filter(Container::isName).map(Container::namespaceOf).distinct().toList();
    Selection selection =
        namespaces.size() == 1
            ? new Selection(Optional.of(namespaces.get(0)), Map.of())
            : Selection.EVERYTHING;
    return site.containers().list(selection).stream()
        .filter(one -> names.contains(one.name()))
        .toList();
  }

  private static Capacity capacity(ContainerSite site, List<Container> containers) {
    if (containers.isEmpty()) {
      return Capacity.UNBOUNDED;
    }
    Capacity capacity =
        site.containers()
            .capacity(containers.stream().map(Container::namespace).collect(Collectors.toSet()));
    // Listing every pod is the costliest read, so it is made only where it can bind.
    if (capacity.nodes().isEmpty()
        || containers.stream().noneMatch(one -> one.constraints().rollout().stopsFirst())) {
      return capacity;
    }
    String gap =
        Gaps.sentence("The pods on each node", List.of(), "list on pods in all namespaces");
    return site.containers()
        .occupancy()
        .map(capacity::with)
        .orElseGet(() -> capacity.alsoUnchecked(List.of(gap)));
  }

  private List<Workload> withUsage(
      String cluster, List<Container> containers, boolean ownModels, Instant now) {
    Map<String, List<Usage>> usage =
        sites.apply(cluster).usage().history(included(containers), start(now), now);
    return containers.stream()
        .map(
            container -> {
              Optional<WorkQueue> queue = queue(cluster, container, now);
              return workload(
                  container,
                  usage.getOrDefault(container.name(), List.of()),
                  ownModel(container, queue).filter(model -> ownModels),
                  queue);
            })
        .toList();
  }

  private static Workload workload(
      Container container, List<Usage> usage, Optional<Model> model, Optional<WorkQueue> queue) {
    return new Workload(
        container.name(),
        usage,
        container.replicas(),
        Optional.of(container.requests()),
        model,
        container.metadata(),
        queue,
        new Circumstances(
            container.size().limits(),
            container.constraints(),
            Strain.NONE.plus(container.oomKills()),
            Optional.empty()));
  }

  private static List<String> included(List<Container> containers) {
    return containers.stream().filter(Observer::isIncluded).map(Container::name).toList();
  }

  private static boolean isIncluded(Container container) {
    return container.constraints().exclusion().isEmpty();
  }

  private Instant start(Instant now) {
    return now.minus(policy.history());
  }

  private Optional<WorkQueue> queue(String cluster, Container container, Instant now) {
    return sites.apply(cluster).work().queue(container.name(), start(now), now);
  }

  /** Only the grouped model can make use of the headers of waiting files. */
  private static Optional<Model> ownModel(Container container, Optional<WorkQueue> queue) {
    return annotatedModel(container).or(() -> queue.map(known -> Model.GROUPED_EMD_LSTM));
  }

  private static Optional<Model> annotatedModel(Container container) {
    String name = container.annotations().getOrDefault(MODEL_ANNOTATION, "");
    return Stream.of(Model.values())
        .filter(model -> model.toString().equalsIgnoreCase(name))
        .findFirst();
  }
}
