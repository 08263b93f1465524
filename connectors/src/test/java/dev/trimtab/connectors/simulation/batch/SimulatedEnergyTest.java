package dev.trimtab.connectors.simulation.batch;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.energy.BatteryControl;
import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import dev.trimtab.connectors.energy.EnergyFeed.Supply;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchFaults.Feed;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedEnergyTest {
  private static final Scenario SCENARIO = Scenario.generated();

  @TempDir Path folder;
  private SimulatedCluster cluster;
  private SimulatedBatch batch;
  private BatteryControl battery;

  /** At 20:00, after sunset. */
  @BeforeEach
  void open() {
    cluster = SimulatedCluster.open(folder, SCENARIO);
    cluster.advance(ofHours(13));
    batch = cluster.batch();
    battery = batch.green().battery().orElseThrow();
  }

  @Test
  void theFeedsHaveFourWeeksAndOnlyPricesReachAhead() {
    Feeds feeds = supply().feeds();

    assertThat(Instant.ofEpochSecond(feeds.solar().time(0)))
        .isEqualTo(cluster.now().minus(ofDays(28)));
    assertThat(Instant.ofEpochSecond(feeds.solar().lastTime())).isEqualTo("2025-03-03T19:00:00Z");
    assertThat(Instant.ofEpochSecond(feeds.carbon().lastTime())).isEqualTo("2025-03-03T19:00:00Z");
    assertThat(Instant.ofEpochSecond(feeds.price().lastTime())).isEqualTo("2025-03-04T23:00:00Z");
    assertThat(feeds.solar().peak()).isBetween(0.8, 1.0);
    assertThat(Arrays.stream(feeds.price().values()).filter(price -> price < 0).count())
        .isBetween(10L, 70L);
  }

  @Test
  void aFeedThatFailsStopsNoOther() {
    batch.faults().breakFeed(Feed.PRICE);
    batch.faults().makeStale(Feed.SOLAR, Instant.parse("2025-03-03T10:00:00Z"));

    Supply supply = supply();

    assertThat(supply.problems()).containsExactly("The price feed did not answer.");
    assertThat(supply.feeds().price().isEmpty()).isTrue();
    assertThat(Instant.ofEpochSecond(supply.feeds().solar().lastTime()))
        .isEqualTo("2025-03-03T09:00:00Z");
    assertThat(supply.feeds().carbon().isEmpty()).isFalse();
  }

  @Test
  void leftAloneTheBatteryCoversThePapersWatts() {
    batch.play(BatchScenario.EMPTY.withBatteryAt(5));
    batch.submitOutside(UserJob.of(8, ofHours(1)));
    batch.sleep("batch-10");

    cluster.advance(ofHours(1));

    // One node at its peak, eight idle and one asleep.
    assertThat(battery.read().levelKwh()).isCloseTo(5 - 0.28 - 8 * 0.15 - 0.01, within(1e-9));
  }

  @Test
  void aSetPointHoldsAcrossARestartUntilItExpires() {
    batch.play(BatchScenario.EMPTY);
    SetPoint fill = new SetPoint(2, new BatteryOrder(3, 3), cluster.now().plus(ofHours(3)));
    battery.send(fill);

    cluster.advance(ofHours(1));
    battery = SimulatedCluster.read(folder, SCENARIO).batch().green().battery().orElseThrow();
    assertThat(battery.read().inForce()).contains(fill);
    assertThat(battery.read().levelKwh()).isCloseTo(2 * 0.85, within(1e-9));

    cluster.advance(ofHours(3));
    battery = batch.green().battery().orElseThrow();
    assertThat(battery.read().inForce()).isEmpty();
    assertThat(battery.read().levelKwh()).isCloseTo(3 - 1.5, within(1e-9));
  }

  @Test
  void aDeadControllerTakesNoSetPoint() {
    batch.faults().setBatteryDead(true);

    assertThatThrownBy(battery::release).isInstanceOf(ClusterUnavailableException.class);
    assertThat(batch.writeCounts()).isEmpty();
  }

  private Supply supply() {
    return batch.green().feed().read(cluster.now());
  }
}
