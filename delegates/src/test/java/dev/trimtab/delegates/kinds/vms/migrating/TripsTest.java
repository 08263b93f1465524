package dev.trimtab.delegates.kinds.vms.migrating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Migration.State;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.loop.Call;
import dev.trimtab.delegates.loop.Progress;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What Nova does and the simulator does not: queues, late records and refused aborts. */
class TripsTest {
  private static final Instant START = Instant.parse("2026-03-04T12:00:00Z");
  private static final Change<Berth> MOVE =
      new Change<>(
          "vm",
          new Berth(Optional.of("id"), "from", true, true),
          new Berth(Optional.of("id"), "to", true, false));

  private final List<String> writes = new ArrayList<>();
  private List<Migration> records = List.of();
  private Server.State state = Server.State.MIGRATING;
  private boolean refuses;
  private Instant now = START;
  private long reached;
  private Instant reachedAt = START;

  private final Trips trips =
      new Trips(
          scriptedCloud(),
          () -> now,
          new Pace(Duration.ofHours(1), Duration.ofMinutes(15), Duration.ofMinutes(5)));

  @Test
  void timeInTheQueueIsNotHeldAgainstTheDeadline() {
    records = List.of(record(8, "to", State.WAITING));
    followAt(40);
    records = List.of(record(8, "to", State.RUNNING));
    followAt(41);
    followAt(55);
    assertThat(writes).isEmpty();

    followAt(56);
    followAt(57);
    assertThat(writes).containsExactly("abort");
  }

  @Test
  void aQueueThatNeverMovesIsLeftAndARefusedAbortIsRepeated() {
    records = List.of(record(8, "to", State.WAITING));
    refuses = true;
    followAt(60);
    refuses = false;
    followAt(61);
    followAt(62);

    assertThat(writes).containsExactly("abort", "abort");
  }

  @Test
  void anOlderRecordTellsNothingAndOneThatIsNotWrittenYetIsWaitedFor() {
    records = List.of(record(7, "to", State.FAILED));
    assertThat(followAt(1)).isInstanceOf(Progress.Running.class);

    state = Server.State.ACTIVE;
    assertThat(followAt(2)).isEqualTo(new Progress.NotStarted());
  }

  @Test
  void theServersHostCountsAndNotTheRecord() {
    records = List.of(record(8, "to", State.COMPLETED));
    state = Server.State.ACTIVE;

    assertThat(followAt(1))
        .isEqualTo(
            new Progress.GivenUp(
                "The cloud calls the migration complete. The VM is still on from."));
  }

  @Test
  void anothersMigrationIsNeverAborted() {
    records = List.of(record(8, "elsewhere", State.RUNNING));
    followAt(1);
    followAt(90);

    assertThat(trips.callOff(MOVE)).isFalse();
    assertThat(writes).isEmpty();
  }

  @Test
  void aRefusalFailsOnlyAMigrationThatIsNotUnderWay() {
    refuses = true;
    assertThat(trips.start(MOVE)).isInstanceOf(Progress.Running.class);

    state = Server.State.ACTIVE;
    assertThat(trips.start(MOVE))
        .isEqualTo(new Progress.GivenUp("The cloud refused to migrate it. No."));
  }

  @Test
  void aMigrationThatMayYetArriveIsNotCalledUndone() {
    records = List.of(record(8, "to", State.RUNNING));

    assertThat(trips.followUndo(MOVE)).isInstanceOf(Progress.GivenUp.class);
  }

  /** It keeps the furthest stage, as the loop does. */
  private Progress followAt(int minute) {
    now = START.plus(Duration.ofMinutes(minute));
    Optional<String> baseline = Optional.of(Json.write(new Outset(7, "")));
    Progress progress = trips.follow(new Call<>(MOVE, "key", START, baseline, reached, reachedAt));
    if (progress instanceof Progress.Running running && running.reached() > reached) {
      reached = running.reached();
      reachedAt = now;
    }
    return progress;
  }

  private static Migration record(long id, String to, State state) {
    return new Migration(id, Optional.of(to), state, START, Optional.empty());
  }

  private VmCloud scriptedCloud() {
    return (VmCloud)
        Proxy.newProxyInstance(
            VmCloud.class.getClassLoader(),
            new Class<?>[] {VmCloud.class},
            (cloud, method, arguments) -> answer(method.getName()));
  }

  private Object answer(String call) {
    if (call.equals("migrations")) {
      return records;
    } else if (call.equals("server")) {
      return Optional.of(
          new Server(
              "id",
              Optional.of("from"),
              state,
              true,
              Optional.empty(),
              Optional.empty(),
              List.of()));
    }
    writes.add(call);
    if (refuses) {
      throw new CloudRefusal("No.");
    }
    return call;
  }
}
