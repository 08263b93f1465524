package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class EpochsContract extends StoreFixture {
  private static final String CLUSTER = "lab";
  private static final EpochTerm TERM =
      new EpochTerm("monday", Goal.COST, GreenMethod.CGDP_BASIC, 100, 200, 300);

  private final Epochs epochs = store.epochs();
  private final Helm helm = store.helm(CLUSTER);
  private final Sightings sightings = store.sightings(CLUSTER);

  EpochsContract(DataSource empty) {
    super(empty);
  }

  @Test
  void anEpochBecomesReadyOnceAndItsLeaveEndsWithIt() throws Exception {
    store.runs().add("run", "plan-green-epoch", Optional.empty(), "physics", CLUSTER, NOW);
    epochs.add(TERM, store.runs().find("run").orElseThrow());
    epochs.grant("monday", "job 1", "early");
    epochs.grant("monday", "job 1", "late");
    assertThat(epochs.leaves("monday")).isEqualTo(Map.of("job 1", "late"));
    assertThat(together(() -> epochs.setReady("monday"))).containsOnlyOnce(true);
    assertThat(epochs.inForce(CLUSTER)).isEmpty();

    epochs.begin("monday", 110);
    epochs.setPlanned("monday", 120, 3);
    assertThat(epochs.inForce(CLUSTER))
        .contains(
            new StoredEpoch(
                TERM,
                "run",
                CLUSTER,
                StoredEpoch.State.IN_FORCE,
                Optional.of(110L),
                Optional.of(120L),
                3));
    epochs.grant("monday", "battery", "");
    assertThat(epochs.ofRun("run").orElseThrow().plannedAt()).isEmpty();
    epochs.deleteBefore(CLUSTER, 1000);

    assertThat(together(() -> store.write(() -> epochs.end("monday")))).containsOnlyOnce(true);
    assertThat(epochs.hasLeave("monday", "job 1")).isFalse();
    assertThat(epochs.open(CLUSTER)).isEmpty();
    epochs.deleteBefore(CLUSTER, 1000);
    assertThat(epochs.find("monday")).isEmpty();
  }

  @Test
  void oneNodeHasTheHelmUntilItLetsGoOrItsHoldRunsOut() throws Exception {
    helm.setUp();
    helm.setUp();
    Instant first = NOW.plusSeconds(60);
    Instant second = NOW.plusSeconds(120);

    assertThat(together(() -> helm.take(NOW, first))).containsOnlyOnce(true);
    assertThat(helm.take(first, second)).isTrue();
    helm.letGo(first);
    assertThat(helm.take(first, second)).isFalse();
    helm.letGo(second);
    assertThat(helm.take(NOW, first)).isTrue();

    SetPoint setPoint = new SetPoint(-1.5, new BatteryOrder(0, 2), first);
    helm.setSetPoint(Optional.of(setPoint));
    helm.setOwing(true);
    helm.addSleeper("n1");
    helm.addSleeper("n1");
    assertThat(helm.setPoint()).contains(setPoint);
    assertThat(helm.isOwing()).isTrue();
    assertThat(helm.sleepers()).containsExactly("n1");
    helm.setSetPoint(Optional.empty());
    assertThat(helm.setPoint()).isEmpty();
  }

  @Test
  void aDeferralIsKeptAsLongAsItsJob() {
    Job job = Job.plain("job 1", 10, 4, 600, "physics", "train");
    SeenJob waiting = new SeenJob(job, 4, Optional.empty(), Optional.empty(), false);
    SeenJob ended = new SeenJob(job, 4, Optional.of(50L), Optional.of(90L), true);
    Deferral deferral = new Deferral("job 1", 10, 20, 50, 50, false);
    sightings.put(List.of(waiting));
    helm.put(deferral);
    sightings.put(new Sightings.Level(40, 2.5));
    assertThat(sightings.open()).containsExactly(waiting);
    assertThat(helm.deferrals(1000)).containsExactly(deferral);

    sightings.put(List.of(ended));
    sightings.deleteBefore(40);
    assertThat(sightings.open()).isEmpty();
    assertThat(sightings.endedSince(90, 10)).containsExactly(ended);
    assertThat(sightings.levelsSince(0)).containsExactly(new Sightings.Level(40, 2.5));
    assertThat(helm.deferrals(90)).containsExactly(deferral);
    assertThat(helm.deferrals(91)).isEmpty();

    sightings.deleteBefore(91);
    assertThat(helm.deferral("job 1")).isEmpty();
    assertThat(sightings.levelsSince(0)).isEmpty();
  }
}
