package dev.trimtab.connectors.simulation.batch;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.energy.DataNodes;
import dev.trimtab.connectors.energy.GreenSite;
import dev.trimtab.connectors.simulation.Faults;
import dev.trimtab.connectors.simulation.StateFolder;
import dev.trimtab.connectors.simulation.batch.BatchFaults.Fate;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A simulated cluster's batch system. It catches up with the clock only when it is called, and each
 * write is stored before it is answered.
 */
public final class SimulatedBatch
    implements BatchQueue, BatchQueue.StartTimes, BatchQueue.NodePower {
  /** Its name among the {@link #writeCounts}. */
  public static final String BATTERY = "battery";

  private static final String FILE = "batch.json";
  private static final long FIRST_ID = 1000;

  private final StateFolder folder;
  private final Instant start;
  private final InstantSource clock;
  private final Faults calls;
  private final BatchFaults faults = new BatchFaults();
  private @Nullable Controller controller;

  /** Plays the busy scenario from the start, or resumes where the folder left off. */
  public SimulatedBatch(StateFolder folder, Instant start, InstantSource clock, Faults calls) {
    this.folder = folder;
    this.start = start;
    this.clock = clock;
    this.calls = calls;
  }

  /** Forgets every job, write and fault of its own, and begins this scenario now. */
  public synchronized void play(BatchScenario scenario) {
    faults.clear();
    long lastId = stored().toState().lastId();
    controller = Controller.begin(scenario, clock.instant().getEpochSecond(), lastId);
    edit(all -> {});
  }

  public GreenSite green() {
    SimulatedEnergy energy = new SimulatedEnergy(this, faults);
    return new GreenSite(
        SolarSite.SITE,
        energy,
        Optional.of(energy),
        new DataNodes(List.copyOf(SolarSite.DATA_NODES)),
        SolarSite.CURRENCY);
  }

  public BatchFaults faults() {
    return faults;
  }

  /** By a job's id or a node's name, how many writes it has accepted. */
  public Map<String, Integer> writeCounts() {
    return look(all -> all.toState().writes());
  }

  /** What Trimtab has submitted and the system still remembers, the oldest first. */
  public List<Submission> submissions() {
    return look(
        all ->
            all.jobs()
                .sorted(Comparator.comparingLong(job -> Long.parseLong(job.id())))
                .flatMap(job -> job.order().submission().stream())
                .toList());
  }

  /** Nothing that is done outside counts as a write. Returns the id. */
  public String submitOutside(UserJob job) {
    return commit(all -> all.submit(id -> Work.of(id, all.time(), job)));
  }

  public void cancelOutside(String id) {
    edit(all -> cancel(all, id));
  }

  public void deferOutside(String id, Instant earliest) {
    edit(all -> defer(all, id, earliest));
  }

  /** As if the system had lost its state. */
  public void forget(String id) {
    edit(all -> all.forget(id));
  }

  /** From now on the node reports these, whatever runs on it. */
  public void setLoads(String node, Loads loads) {
    edit(all -> all.change(node, blade -> blade.reporting(loads)));
  }

  /** A drained node finishes its jobs, and takes no more. */
  public void setDrained(String node, boolean drained) {
    edit(all -> all.change(node, blade -> blade.withDrain(drained)));
  }

  @Override
  public BatchSurvey survey() {
    calls.onCall();
    return look(Controller::survey);
  }

  @Override
  public String reserve(Submission submission) {
    return calls.aroundWrite(() -> commit(all -> reserve(all, submission)));
  }

  @Override
  public void launch(String id, Submission submission) {
    if (faults.strikes(Fate.LAUNCH_LOST)) {
      throw new ClusterUnavailableException("The launch did not reach the simulated cluster");
    }
    write(
        id,
        all -> {
          Work job =
              all.job(id)
                  .orElseThrow(() -> new BatchRefusal("The simulated cluster has no job " + id));
          if (job.state() == State.HELD) {
            all.put(job.launched());
          }
          return job.state() == State.HELD;
        });
  }

  @Override
  public Map<String, BatchJob> follow(Collection<String> ids) {
    calls.onCall();
    boolean hidden = faults.hidesReservations();
    return look(
        all ->
            ids.stream()
                .distinct()
                .flatMap(id -> all.job(id).stream())
                .filter(job -> !hidden || job.state() != State.HELD)
                .collect(toMap(Work::id, job -> job.describe(all.time()))));
  }

  @Override
  public boolean awaitsLaunch(String id) {
    return look(all -> all.job(id).filter(job -> job.state() == State.HELD).isPresent());
  }

  @Override
  public void cancel(String id) {
    write(id, all -> cancel(all, id));
  }

  @Override
  public Optional<StartTimes> startTimes() {
    return isSteerable() ? Optional.of(this) : Optional.empty();
  }

  @Override
  public Optional<NodePower> nodePower() {
    return isSteerable() ? Optional.of(this) : Optional.empty();
  }

  @Override
  public boolean setEarliestStart(String id, Instant earliest) {
    return write(id, all -> defer(all, id, earliest));
  }

  @Override
  public void sleep(String node) {
    write(
        node,
        all -> {
          boolean idle = all.room().isIdle(node);
          all.change(node, blade -> idle ? blade.asleep() : blade);
          return idle;
        });
  }

  @Override
  public void wake(String node) {
    write(
        node,
        all -> {
          all.change(node, blade -> blade.woken(all.time()));
          return true;
        });
  }

  private String reserve(Controller all, Submission submission) {
    Optional<String> key = Optional.of(submission.key());
    Optional<Work> earlier = all.jobs().filter(job -> job.key().equals(key)).findFirst();
    if (earlier.isPresent()) {
      return earlier.get().id();
    }
    if (faults.strikes(Fate.REFUSED)) {
      throw new BatchRefusal("The simulated cluster refused the job");
    }
    long seconds =
        faults.strikes(Fate.HANGS)
            ? Long.MAX_VALUE
            : Programs.seconds(submission) * (faults.strikes(Fate.RUNS_TWICE_AS_LONG) ? 2 : 1);
    int exitCode = faults.strikes(Fate.FAILS) ? 1 : Programs.exitCode(submission);
    String id = all.submit(next -> Work.of(next, all.time(), submission, seconds, exitCode));
    all.countWrite(id);
    return id;
  }

  private static boolean cancel(Controller all, String id) {
    Optional<Work> job = all.job(id).filter(found -> !found.state().isOver());
    job.ifPresent(found -> all.put(found.over(State.CANCELLED, all.time())));
    return job.isPresent();
  }

  private static boolean defer(Controller all, String id, Instant earliest) {
    Optional<Work> job = all.job(id).filter(found -> found.started().or(found::ended).isEmpty());
    job.ifPresent(found -> all.put(found.notBefore(earliest.getEpochSecond())));
    return job.isPresent();
  }

  private synchronized boolean isSteerable() {
    return stored().scenario().steerable();
  }

  /** The write tells whether it was accepted. */
  private boolean write(String target, Predicate<Controller> write) {
    return calls.aroundWrite(
        () ->
            commit(
                all -> {
                  boolean accepted = write.test(all);
                  if (accepted) {
                    all.countWrite(target);
                  }
                  return accepted;
                }));
  }

  synchronized <T> T look(Function<Controller, T> query) {
    Controller all = stored();
    all.playUntil(clock.instant().getEpochSecond());
    return query.apply(all);
  }

  void edit(Consumer<Controller> change) {
    commit(
        all -> {
          change.accept(all);
          return all;
        });
  }

  private synchronized <T> T commit(Function<Controller, T> change) {
    T answer = look(change);
    stored().startWhatFits();
    folder.save(FILE, stored().toState());
    return answer;
  }

  private Controller stored() {
    if (controller == null) {
      controller =
          folder
              .read(FILE, BatchState.class)
              .map(Controller::new)
              .orElseGet(
                  () -> Controller.begin(BatchScenario.BUSY, start.getEpochSecond(), FIRST_ID));
    }
    return controller;
  }
}
