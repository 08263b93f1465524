package dev.trimtab.algorithms.dispatch;

import static dev.trimtab.algorithms.dispatch.DispatchMethod.DEFAULT;
import static dev.trimtab.algorithms.dispatch.DispatchMethod.DUAL;
import static dev.trimtab.algorithms.dispatch.DispatchMethod.EDF;
import static dev.trimtab.algorithms.dispatch.DispatchMethod.FCFS;
import static dev.trimtab.algorithms.dispatch.DispatchMethod.TWO_WAY;
import static dev.trimtab.algorithms.dispatch.Loads.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.dispatch.Round.Placed;
import dev.trimtab.algorithms.dispatch.Round.Queued;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.algorithms.plan.Skip;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every node has 4 processors and 4096 MiB. The round is at time 0. */
class DispatcherTest {
  private static final long HOUR = 3600;

  private final RunTimes runTimes = new RunTimes(new Priors(Map.of("ndvi", 0.191, "mosaic", 2.0)));
  private final List<Node> nodes = new ArrayList<>();
  private final List<Queued> waiting = new ArrayList<>();
  private final List<Placed> running = new ArrayList<>();
  private Loads weights = Loads.EQUAL_WEIGHTS;
  private long longestWait;

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "TWO_WAY", "DUAL"})
  void urgencyDecidesTheOrderAndMeasuredLoadTheNode(DispatchMethod method) {
    node("a", 4, new Loads(0.9, 0.5, 0.1, 0.1));
    node("b", 4, new Loads(0.1, 0.1, 0.1, 0.1));
    node("c", 4, new Loads(0.2, 0.2, 0.3, 0.2));
    queue(Job.plain("ordinary", -600, 4, 10, "chemistry", ""));
    queue(urgent("urgent", 4, HOUR, 1));
    queue(urgent("most urgent", 4, 2 * HOUR, 5));

    assertThat(starts(method)).containsExactly("most urgent on b", "urgent on c", "ordinary on a");
  }

  @Test
  void theWeightsSayWhichLoadMatters() {
    node("computing", 4, new Loads(0.9, 0, 0, 0));
    node("reading", 4, new Loads(0, 0, 0.5, 0));
    queue(plain("job", 0, 1, 60));
    assertThat(starts(TWO_WAY)).containsExactly("job on reading");

    weights = new Loads(1, 1, 3, 1);
    assertThat(starts(TWO_WAY)).containsExactly("job on computing");
  }

  @Test
  void anUnknownLoadIsNotAnIdleNode() {
    node("silent", 4, new Loads(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN));
    node("busy", 4, new Loads(0.8, 0.8, UNKNOWN, UNKNOWN));
    queue(plain("job", 0, 1, 60));

    assertThat(starts(DEFAULT)).containsExactly("job on busy");
  }

  @Test
  void aRoundCountsItsOwnStartsAsLoad() {
    node("a", 4);
    node("b", 4);
    queue(plain("1", 0, 1, 60));
    queue(plain("2", 0, 1, 60));

    assertThat(starts(FCFS)).containsExactly("1 on a", "2 on b");
  }

  /** 0.4 x estimate - 0.6 x wait is 20 for old, 40 for new and 7.64 for tiles. */
  @Test
  void twoWayOrdersByPriorAndWaitWhereDualHasOnlyTheLimit() {
    node("a", 4);
    queue(sized("old", -100, "mosaic", 100, 1000));
    queue(sized("new", 0, "mosaic", 50, 500));
    queue(sized("tiles", 0, "ndvi", 100, 2000));

    assertThat(starts(TWO_WAY)).containsExactly("tiles on a", "old on a", "new on a");
    assertThat(match(TWO_WAY).starts().get(0).estimatedSeconds()).isEqualTo(19);
    assertThat(starts(DUAL)).containsExactly("new on a", "old on a", "tiles on a");
    assertThat(starts(FCFS)).containsExactly("old on a", "new on a", "tiles on a");
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "EDF"})
  void theNearestDeadlineGoesFirst(DispatchMethod method) {
    node("a", 4);
    queue(plain("none", -10, 1, 10));
    queue(dated("later", 1, HOUR, 5 * HOUR));
    queue(dated("sooner", 1, HOUR, 2 * HOUR));

    assertThat(starts(method)).containsExactly("sooner on a", "later on a", "none on a");
  }

  @Test
  void aFarDeadlineJumpsNoQueueButKeepsItsRoom() {
    node("a", 2);
    run("a", 2, 10 * HOUR);
    queue(dated("dated", 4, HOUR, 100 * HOUR));
    queue(plain("endless", 0, 1, 200 * HOUR));
    queue(plain("long", 0, 1, 15 * HOUR));

    assertThat(starts(DEFAULT)).containsExactly("long on a");
    assertThat(starts(EDF)).isEmpty();
  }

  @Test
  void theDefaultGoesByWhatAUsersJobsReallyTook() {
    node("a", 1);
    queue(Job.plain("modest", 0, 1, HOUR, "chemistry", ""));
    queue(Job.plain("quick", 0, 1, 10 * HOUR, "biology", ""));
    assertThat(starts(DEFAULT)).containsExactly("modest on a");

    for (int i = 0; i < 5; i++) {
      runTimes.learn(new Finished(Job.plain("past", 0, 1, 10 * HOUR, "biology", ""), 30));
    }
    assertThat(starts(DEFAULT)).containsExactly("quick on a");
  }

  @Test
  void oneJobOfABurstIsTriedEarly() {
    node("a", 2);
    queue(Job.plain("single", 0, 1, HOUR, "chemistry", ""));
    for (int i = 0; i < 9; i++) {
      queue(Job.plain("burst", 0, 2, HOUR, "biology", ""));
    }
    assertThat(starts(DEFAULT)).containsExactly("burst on a");

    running.add(new Placed(new Started(waiting.remove(1).job(), 0, 2), "elsewhere", 0));
    assertThat(starts(DEFAULT)).containsExactly("single on a");
  }

  @Test
  void onlyWhatEndsInTimePassesAnUrgentJob() {
    node("a", 2);
    run("a", 2, HOUR);
    queue(plain("long", 0, 1, 2 * HOUR));
    queue(plain("short", 0, 1, 600));
    queue(urgent("urgent", 4, HOUR, 1));

    assertThat(starts(DEFAULT)).containsExactly("short on a");
    assertThat(match(DEFAULT).left())
        .containsExactly(
            new Skip("long", "A job that goes before it waits for room."),
            new Skip("urgent", "No node has 4 processors free."));
  }

  @Test
  void aJobThatHasWaitedLongGoesFirstUnlessSuchWaitsAreUsual() {
    node("a", 4);
    queue(plain("old", -19 * HOUR, 4, 10 * HOUR));
    queue(plain("short", 0, 1, 2 * HOUR));
    assertThat(starts(DEFAULT)).containsExactly("old on a");

    longestWait = 48 * HOUR;
    assertThat(starts(DEFAULT)).containsExactly("short on a");
  }

  @ParameterizedTest
  @EnumSource
  void memoryCountsAndAJobTooLargeForAnyNodeBlocksNothing(DispatchMethod method) {
    node("a", 4);
    waiting.add(new Queued(plain("huge", -2, 1, 60), 8192));
    waiting.add(new Queued(plain("first", -1, 1, 60), 3000));
    waiting.add(new Queued(plain("second", 0, 1, 60), 3000));

    assertThat(starts(method)).containsExactly("first on a");
    assertThat(match(method).left())
        .extracting(Skip::reason)
        .containsExactly(
            "It needs 1 processor and 8192 MiB, and no node that takes jobs now is so large.",
            "No node has 1 processor and 3000 MiB free.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "EASY"})
  void aBookingHoldsOnlyTheNodeThatIsFreeFirst(DispatchMethod method) {
    node("soon", 2);
    node("late", 2, new Loads(0.5, 0.5, 0.5, 0.5));
    run("soon", 2, HOUR);
    run("late", 2, Long.MAX_VALUE);
    queue(plain("wide", -20 * HOUR, 4, HOUR));
    queue(plain("long", 0, 2, Long.MAX_VALUE));

    assertThat(starts(method)).containsExactly("long on late");
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "EASY"})
  void aJobThatSpansNodesLeavesEachAtItsLimit(DispatchMethod method) {
    Started half = new Started(plain("spread", 0, 4, HOUR), 0, 2);
    for (String name : List.of("a", "b")) {
      node(name, 2);
      running.add(new Placed(half, name, 0));
    }
    queue(plain("wide", -20 * HOUR, 4, HOUR));
    queue(plain("long", 0, 2, HOUR + 60));
    queue(plain("longer", 0, 2, HOUR + 120));

    // The wide job has booked one node, from the hour on.
    assertThat(starts(method)).containsExactly("long on b");
  }

  @Test
  void aRoundFillsTheClusterHoweverManyKindsOfJobWait() {
    for (int i = 0; i < 150; i++) {
      node("n" + i, 4);
    }
    for (int i = 0; i < 700; i++) {
      queue(plain("job " + i, 0, 1, 60 + i));
    }

    assertThat(starts(DEFAULT)).hasSize(600);
  }

  private List<String> starts(DispatchMethod method) {
    return match(method).starts().stream()
        .map(one -> one.job().id() + " on " + one.node())
        .toList();
  }

  private Matching match(DispatchMethod method) {
    var round = new Round(0, nodes, weights, waiting, running, runTimes, longestWait);
    return Dispatcher.match(round, method);
  }

  private void node(String name, int free) {
    node(name, free, new Loads(0, 0, 0, 0));
  }

  private void node(String name, int free, Loads loads) {
    nodes.add(new Node(name, 4, free, 4096, 4096, loads));
  }

  private void run(String node, int processors, long asked) {
    Job job = Job.plain("on " + node, 0, processors, asked, "other", "");
    running.add(new Placed(new Started(job, 0, processors), node, 0));
  }

  private void queue(Job job) {
    waiting.add(new Queued(job, 0));
  }

  private static Job plain(String id, long submit, int processors, long asked) {
    return Job.plain(id, submit, processors, asked, "chemistry", "");
  }

  private static Job sized(String id, long submit, String type, double size, long asked) {
    return new Job(
        id, submit, 1, asked, "chemistry", type, size, 0, OptionalLong.empty(), Optional.empty());
  }

  private static Job urgent(String id, int processors, long asked, double urgency) {
    return new Job(
        id,
        0,
        processors,
        asked,
        "chemistry",
        "",
        1,
        urgency,
        OptionalLong.empty(),
        Optional.empty());
  }

  private static Job dated(String id, int processors, long asked, long deadline) {
    return new Job(
        id,
        0,
        processors,
        asked,
        "chemistry",
        "",
        1,
        0,
        OptionalLong.of(deadline),
        Optional.empty());
  }
}
