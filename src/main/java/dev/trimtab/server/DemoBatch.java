package dev.trimtab.server;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.Programs;
import dev.trimtab.connectors.simulation.batch.SolarSite;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.JobView;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Plans a green epoch for the demo's batch nodes, and dispatches some jobs to them. */
final class DemoBatch {
  static final Set<String> KINDS = Set.of(Greening.NAME, Dispatching.NAME);

  /** An epoch has hundreds of these. The ledger keeps them, and the demo does not print them. */
  static final Set<String> HOURLY_EVENTS =
      Set.of("job-deferred", "job-released", "node-slept", "node-woken", "battery-set");

  private static final List<String> TILES = List.of("100", "1000", "5000");
  private static final String ROW = "%-13s %16s %16s  %s%n";

  private final Server server;
  private final PrintWriter out;
  private final Demo demo;
  private final DemoUsers users;
  private final Store store;
  private final RunBoard runs;
  private String epoch = "";
  private String standing = "";
  private List<String> jobs = List.of();

  DemoBatch(Server server, PrintWriter out) {
    this.server = server;
    this.out = out;
    this.demo = new Demo(server, out, Greening.NAME::equals);
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.store = server.bean(Stores.class).independent();
    this.runs = server.bean(RunBoard.class);
  }

  void ask() {
    epoch = users.start(Greening.NAME, Map.of("goal", "cost"));
    standing =
        users.start(
            StandingRequest.PROCESS,
            Map.of("kind", Dispatching.NAME, "template", Programs.TILES.name()));
  }

  /** Returns what the approver should know of them. */
  String awaitQuestions() throws InterruptedException {
    RunStatus plan = demo.await(epoch);
    demo.await(standing);
    return (Demo.isProposed(plan)
            ? "A green epoch is waiting, which moves batch jobs to sun and low prices."
            : plan.reason().orElse(""))
        + " A standing approval for jobs is asked for; once it is granted, the demo dispatches "
        + TILES.size()
        + ".";
  }

  void submitOnceGranted() {
    if (jobs.isEmpty() && runs.status(standing).state() == RunStatus.State.SUCCEEDED) {
      jobs =
          TILES.stream()
              .map(size -> Map.of("type", Programs.TILES.name(), "size", size))
              .map(job -> users.start(Dispatching.NAME, job))
              .toList();
    }
  }

  /** Call it while the clock stands, or jobs start before the plan gets to defer them. */
  void approveEpoch() throws InterruptedException {
    demo.approve(demo.await(epoch));
  }

  void dispatchJobs() throws InterruptedException {
    if (demo.await(standing).state() == RunStatus.State.WAITING) {
      users.approve(standing);
    }
    demo.await(standing);
    submitOnceGranted();
  }

  /** Returns false if a run stopped at an incident or the pause. Nothing else may be under way. */
  boolean finish() throws InterruptedException {
    return tellJobs() && tellEpoch();
  }

  private boolean tellJobs() throws InterruptedException {
    out.println();
    out.println("Jobs dispatched under a standing approval:");
    out.printf(ROW, "Size", "node", "ran", "state");
    for (String id : jobs) {
      RunStatus run = demo.await(id);
      // A job that waits for room waits for nobody.
      while (run.endedAt().isEmpty()) {
        if (run.waitingFor().isPresent() || server.awaitStop(Demo.LOOK)) {
          out.println(run.reason().orElse(""));
          return false;
        }
        run = demo.await(id);
      }
      JobView job = run.results().job().orElseThrow();
      out.printf(
          ROW,
          Math.round(job.size()) + " " + job.type(),
          job.node().orElse("-"),
          job.seconds().map(seconds -> seconds + " s").orElse("-"),
          job.state());
    }
    return true;
  }

  private boolean tellEpoch() throws InterruptedException {
    out.println();
    while (runs.status(epoch).state() == RunStatus.State.RUNNING
        && !hasBegun()
        && !server.awaitStop(Demo.LOOK)) {
      demo.tell();
    }
    if (hasBegun()) {
      demo.tell();
      out.println("The demo winds the cluster's clock forward to the epoch's end...");
      windForward();
    }
    RunStatus run = demo.follow(epoch);
    if (run.planId().isEmpty() || run.endedAt().isEmpty()) {
      out.println(run.reason().orElse(""));
    } else {
      out.println();
      demo.printSavings(store.journal().of(run.planId().get()));
    }
    return run.endedAt().isPresent();
  }

  private boolean hasBegun() {
    return store.epochs().ofRun(epoch).flatMap(StoredEpoch::beganAt).isPresent();
  }

  /** Slot by slot, with the step that the epoch's own timer takes, but without its wait. */
  private void windForward() {
    SimulatedCluster cluster =
        Objects.requireNonNull(server.bean(Clusters.class).simulated().get("demo"));
    int speed =
        Objects.requireNonNull(server.bean(TrimtabSettings.class).clusters().get("demo"))
            .simulatedSpeed();
    EpochRuns epochs = server.bean(EpochRuns.class);
    Run run = store.runs().find(epoch).orElseThrow();
    long slot = SolarSite.SITE.slot().toSeconds();
    while (runs.status(epoch).state() == RunStatus.State.RUNNING && epochs.steer(run, speed)) {
      cluster.advance(Duration.ofSeconds(slot - cluster.now().getEpochSecond() % slot));
    }
  }
}
