package dev.trimtab.connectors.simulation;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A simulated cluster's hosts and pods. Each write is stored before it is answered. */
public final class SimulatedPods implements PodCluster {
  private final StateFolder folder;
  private final Scenario scenario;
  private final SimulatedCluster cluster;
  private final PodFaults faults = new PodFaults();
  private @Nullable PodState state;

  SimulatedPods(StateFolder folder, Scenario scenario, SimulatedCluster cluster) {
    this.folder = folder;
    this.scenario = scenario;
    this.cluster = cluster;
  }

  public PodFaults faults() {
    return faults;
  }

  /** By workload or host: each pod created or evicted, each removal and each cordon counts one. */
  public synchronized Map<String, Integer> writeCounts() {
    return Map.copyOf(state().writes());
  }

  @Override
  public Survey survey() {
    return surveyWith(List.of());
  }

  @Override
  public Survey survey(String manifest) {
    return surveyWith(workloadsOf(manifest, Optional.empty()));
  }

  @Override
  public Map<Workload, String> refusals(String manifest) {
    return read(any -> Map.of());
  }

  @Override
  public Optional<Replicas> find(Workload workload) {
    return read(
        all ->
            Optional.ofNullable(all.workloads().get(workload.path()))
                .map(
                    found ->
                        new Replicas(
                            found.wanted(),
                            all.podsOf(workload).stream()
                                .map(pod -> pod.at(cluster.now()))
                                .toList(),
                            found.mark(),
                            faults.isEdited(workload))));
  }

  @Override
  public Optional<Host> host(String name) {
    return read(
        all ->
            Optional.of(name).filter(all.hosts()::contains).map(any -> PodSurvey.host(all, name)));
  }

  @Override
  public void setCordoned(String host, boolean cordoned) {
    change(
        controllers -> {
          PodState all = controllers.state();
          if (cordoned ? all.cordoned().add(host) : all.cordoned().remove(host)) {
            all.countWrite(host);
          }
        });
  }

  @Override
  public Stage look(Move move) {
    return read(all -> controllers(all).look(move));
  }

  @Override
  public Stage look(Launch launch) {
    return read(all -> controllers(all).look(launch));
  }

  @Override
  public Stage advance(Move move) {
    return write(controllers -> controllers.advance(move));
  }

  @Override
  public Stage advance(Launch launch) {
    PodState.Deployed wanted =
        workloadsOf(launch.manifest(), Optional.of(launch.mark())).stream()
            .filter(one -> one.workload().equals(launch.workload()))
            .findFirst()
            .orElseThrow();
    return write(controllers -> controllers.advance(launch, wanted));
  }

  @Override
  public void abandon(Move move) {
    change(controllers -> controllers.abandon(move));
  }

  @Override
  public void remove(Workload workload, String mark) {
    change(controllers -> controllers.remove(workload, mark));
  }

  private Survey surveyWith(List<PodState.Deployed> arriving) {
    Map<String, Resources> resized =
        cluster.list(Selection.EVERYTHING).stream()
            .collect(
                toMap(
                    one -> one.name().substring(0, one.name().lastIndexOf('/')),
                    Container::requests,
                    Resources::plus));
    return read(
        all ->
            new PodSurvey(all, resized)
                .with(
                    arriving.stream()
                        .filter(one -> !all.workloads().containsKey(one.workload().path()))
                        .toList())
                .survey());
  }

  private static List<PodState.Deployed> workloadsOf(String manifest, Optional<String> mark) {
    return Manifest.read(manifest, Optional.empty(), any -> true).workloads().stream()
        .map(
            one ->
                new PodState.Deployed(
                    Workload.of(one),
                    one.application().orElse(one.namespace()),
                    one.replicas(),
                    one.requests(),
                    mark))
        .toList();
  }

  /** Of the hosts that are not cordoned, together. */
  Resources openCapacity() {
    return read(
        all -> {
          int open = all.hosts().size() - all.cordoned().size();
          return new Resources(
              open * all.capacity().millicores(), open * all.capacity().memoryBytes());
        });
  }

  private synchronized <T> T read(Function<PodState, T> query) {
    cluster.faults().onCall();
    return query.apply(state());
  }

  private void change(Consumer<Controllers> change) {
    write(
        controllers -> {
          change.accept(controllers);
          return new Stage.Done();
        });
  }

  private Stage write(Function<Controllers, Stage> write) {
    return cluster.faults().aroundWrite(() -> commit(write));
  }

  private synchronized Stage commit(Function<Controllers, Stage> write) {
    Stage stage = write.apply(controllers(state()));
    folder.save(state());
    return stage;
  }

  private Controllers controllers(PodState all) {
    return new Controllers(all, faults, cluster.now());
  }

  /** Most simulations never look at their hosts. */
  private PodState state() {
    if (state == null) {
      state = folder.pods().orElseGet(() -> FirstPlacement.of(scenario));
    }
    return state;
  }
}
