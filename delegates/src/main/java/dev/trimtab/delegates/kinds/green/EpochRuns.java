package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps that a run of {@link Greening} takes around its plans. */
public record EpochRuns(Loop loop, Greening kind) {
  private static final Logger LOG = LoggerFactory.getLogger(EpochRuns.class);
  private static final Duration SHORTEST_WAIT = Duration.ofMillis(100);

  /** Stores the epoch that the run's plans ask leave for. Call it in their transaction. */
  public void open(Run run) {
    Store store = loop.store();
    List<Plan> plans = store.plans().ofRun(run.id());
    JournalEntry first = store.journal().get(plans.get(0).id(), 1);
    List<Skip> late =
        store.overviews().of(plans.get(0).id()).shortfalls().stream()
            .map(Shortfall::targets)
            .flatMap(List::stream)
            .toList();
    store.run(
        () -> {
          store.take(Store.Turn.PROPOSE);
          store.helm(run.cluster()).setUp();
          store.epochs().add(Controls.change(first, Leave.class).after().term(), run);
          if (!late.isEmpty()) {
            store.runs().explain(run.id(), Words.late(late));
          }
        });
  }

  /** After one of its plans has ended: whether that is the first to give the epoch any leave. */
  public boolean becomesReady(Run run) {
    Epochs epochs = loop.store().epochs();
    String id = epoch(run).id();
    return loop.store().write(() -> !epochs.leaves(id).isEmpty() && epochs.setReady(id));
  }

  /**
   * Takes over, replans or ends, as is due. Returns whether the epoch goes on.
   *
   * @param speed how many times as fast as wall time the cluster's clock runs
   */
  public boolean steer(Run run, int speed) {
    GreenCluster cluster = kind.cluster(run.cluster());
    new Steering(loop, cluster)
        .look(epoch(run), untilNextLook(cluster, loop.apply().slowPoll(), speed));
    return Steering.isOpen(epoch(run));
  }

  /**
   * In wall time: until the next slot, or the next look for newcomers, or to try a replan again.
   */
  public Duration waitAfterLook(Run run, int speed) {
    Duration poll =
        epoch(run).plannedAt().isPresent() ? loop.apply().slowPoll() : loop.apply().poll();
    Duration wait = untilNextLook(kind.cluster(run.cluster()), poll, speed).dividedBy(speed);
    return Collections.max(List.of(wait, SHORTEST_WAIT)).truncatedTo(ChronoUnit.MILLIS);
  }

  /** A job that started before its approval is no failure, so skipped actions do not count. */
  public void end(Run run) {
    Endings endings = new Endings(loop);
    List<Plan> plans = loop.store().plans().ofRun(run.id());
    List<JournalEntry> actions =
        plans.stream().flatMap(plan -> loop.store().journal().of(plan.id()).stream()).toList();
    if (epoch(run).state() != StoredEpoch.State.PROPOSED) {
      long failed = actions.stream().filter(entry -> entry.state() == ActionState.FAILED).count();
      String failures = failed == 0 ? "" : Words.count(failed, "action") + " of its plan failed.";
      endings.endRun(
          run,
          epoch(run).beganAt().isPresent() && failed == 0,
          Words.sentences(run.reason().orElse(""), failures));
    } else if (plans.stream().anyMatch(plan -> plan.state() == PlanState.PARTLY_APPLIED)) {
      String why =
          actions.stream()
              .filter(entry -> entry.state() != ActionState.EXCLUDED)
              .flatMap(entry -> entry.reason().stream())
              .findFirst()
              .orElse("");
      endings.endRun(run, false, Words.sentences("No action could be applied.", why));
    } else {
      endings.endRun(run, "Its plan's process instance was ended by hand.");
    }
  }

  /** Lets the jobs of cancelled epochs start, wakes their nodes and releases the battery. */
  public void tidy(String cluster) {
    Store store = loop.store();
    if (store.helm(cluster).isOwing() || !store.epochs().open(cluster).isEmpty()) {
      try {
        new Steering(loop, kind.cluster(cluster)).tidy();
      } catch (ClusterUnavailableException | BatchRefusal | Refusal e) {
        LOG.warn(
            "{} What an ended epoch left in {} will be taken back later.", e.getMessage(), cluster);
      }
    }
  }

  /** On the cluster's clock. */
  private static Duration untilNextLook(GreenCluster cluster, Duration poll, int speed) {
    Instant now = cluster.batch().clock().instant();
    Instant slotEnds = Instant.ofEpochSecond(cluster.slotsFrom(now.getEpochSecond()).end(0));
    return Collections.min(List.of(Duration.between(now, slotEnds), poll.multipliedBy(speed)));
  }

  private StoredEpoch epoch(Run run) {
    return loop.store()
        .epochs()
        .ofRun(run.id())
        .orElseThrow(() -> new Impasse("This run has no epoch. Cancel it."));
  }
}
