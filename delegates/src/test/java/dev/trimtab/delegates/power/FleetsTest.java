package dev.trimtab.delegates.power;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.VmUsage;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.SimulatedCloud;
import dev.trimtab.connectors.store.PowerReadings.Row;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.SimulatedSites;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the ECPRF paper's two hosts, of which one draws 875 W and the other 234 W. */
class FleetsTest {
  private static final String FULL = "compute-1";
  private static final String EMPTY = "compute-2";
  private static final Duration PERIOD = Duration.ofMinutes(5);
  private static final Duration KEPT = Duration.ofDays(14);
  private static final Optional<Model> LAST = Optional.of(Model.LAST);

  private static JdbcConnectionPool database;
  private static Store store;

  private final String name = UUID.randomUUID().toString();
  @TempDir Path folder;
  private SimulatedCluster cluster;
  private SimulatedCloud cloud;
  private Duration roundTakes = Duration.ZERO;
  private int rounds;

  @BeforeAll
  static void migrate() {
    database = JdbcConnectionPool.create("jdbc:h2:mem:fleets", "", "");
    Store.migrate(database);
    store = Store.independent(database);
  }

  @AfterAll
  static void close() {
    database.dispose();
  }

  @BeforeEach
  void open() {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
    cloud = cluster.cloud();
  }

  @Test
  void twoNodesCollectEachPeriodOnce() {
    List<Fleets> nodes = List.of(node(cloud, KEPT), node(cloud, KEPT));

    for (int minute = 0; minute < 15; minute++) {
      nodes.forEach(FleetsTest::collect);
      cluster.advance(Duration.ofMinutes(1));
    }

    assertThat(rounds).isEqualTo(3);
    assertThat(rows(EMPTY))
        .hasSize(3)
        .allSatisfy(row -> assertThat(row.watts()).isCloseTo(234, within(1.0)))
        .allSatisfy(row -> assertThat(row.cores()).contains(0.0));
    assertThat(rows(FULL).get(0).cores().orElseThrow()).isCloseTo(56, within(2.0));
  }

  @Test
  void aDeadMeterLeavesAGapAndAReasonButNoZero() {
    Fleets fleets = node(cloud, KEPT);
    for (boolean dead : List.of(false, true, false, true)) {
      cluster.advance(PERIOD);
      cloud.faults().setBmcDead(FULL, dead);
      collect(fleets);
    }

    HostStatus status = fleets.statuses(name).get(0);
    Chart chart = fleets.picture(name, List.of(FULL), cluster.now(), LAST).charts().get(0);

    assertThat(rows(FULL)).hasSize(2);
    assertThat(rows(EMPTY)).hasSize(4);
    assertThat(status.watts()).isEmpty();
    assertThat(status.whyUnknown()).isPresent();
    assertThat(((Chart.Points) chart.series().get(0)).values().stream().map(Objects::nonNull))
        .containsExactly(true, false, true);

    cluster.advance(Duration.ofHours(1));
    assertThat(fleets.observe(name, LAST).fleet().unknown().get(FULL))
        .contains(status.whyUnknown().get());
  }

  @Test
  void wattsAreStoredWhileTheCloudIsDownEvenByANewNode() {
    collect(node(cloud, KEPT));
    cluster.advance(PERIOD);
    cluster.faults().failNextCalls(100);

    collect(node(cloud, KEPT));

    assertThat(rows(FULL)).map(row -> row.cores().isPresent()).containsExactly(true, false);
  }

  @Test
  void withoutPrometheusLoadsAreEstimatedAndTheReasonIsGiven() {
    Fleets fleets =
        node(
            (from, to) -> {
              throw new ClusterUnavailableException("Prometheus does not answer.");
            },
            KEPT);

    Sighting seen = fleets.observe(name, LAST);

    assertThat(seen.whyEstimated()).contains("Prometheus does not answer.");
    assertThat(seen.fleet().loads().values()).hasSize(14).noneMatch(VmLoad::measured);
    assertThat(seen.readings()).containsOnlyKeys(FULL, EMPTY);
    assertThat(rows(FULL).get(0).cores()).isEmpty();
  }

  @Test
  void aHostsLoadIsUnknownOnceMoreThanATenthOfItWasNotMeasured() {
    for (int missing : List.of(1, 2)) {
      VmUsage partial =
          (from, to) -> {
            Map<String, Series> cores = new HashMap<>(cloud.cores(from, to));
            cloud.survey().vms().stream().limit(missing).forEach(vm -> cores.remove(vm.id()));
            return cores;
          };
      collect(node(partial, KEPT));
      cluster.advance(PERIOD);
    }

    assertThat(rows(FULL)).map(row -> row.cores().isPresent()).containsExactly(true, false);
  }

  @Test
  void aRunSeesWattsThatWereJustRaisedAndThePeriodKeepsOneReading() {
    Fleets fleets = node(cloud, KEPT);
    collect(fleets);
    fleets.observe(name, LAST);
    cloud.faults().setExtraWatts(EMPTY, 600);

    Fleet fleet = fleets.observe(name, LAST).fleet();

    assertThat(fleet.power().get(EMPTY).watts()).isCloseTo(834, within(1.0));
    assertThat(rows(EMPTY)).hasSize(1);
  }

  @Test
  void slowMetersAreReadForPlansOnceAMinuteAtMost() {
    Fleets fleets = node(cloud, KEPT);
    roundTakes = Duration.ofSeconds(45);

    fleets.observe(name, LAST);
    cluster.advance(Duration.ofSeconds(59));
    fleets.observe(name, LAST);
    assertThat(rounds).isEqualTo(1);

    cluster.advance(Duration.ofSeconds(1));
    fleets.observe(name, LAST);
    assertThat(rounds).isEqualTo(2);
  }

  @Test
  void oldReadingsGoAndAStoppedCollectorShows() {
    Fleets fleets = node(cloud, Duration.ofMinutes(12));
    for (int period = 0; period < 6; period++) {
      cluster.advance(PERIOD);
      collect(fleets);
    }
    assertThat(rows(FULL)).hasSize(3);

    cluster.advance(Duration.ofMinutes(20));

    assertThat(fleets.statuses(name).get(0).watts()).isEmpty();
    assertThat(fleets.statuses(name).get(0).whyUnknown().orElseThrow()).contains("20 minutes");
  }

  @Test
  void aSimulatedPastIsFilledInAndTeachesTheCurve() {
    Fleets fleets = new Fleets(List.of(SimulatedSites.cloud(name, cluster)), store, KEPT);
    collect(fleets);
    cluster.advance(Duration.ofHours(2));

    PowerCurve curve = fleets.observe(name, LAST).fleet().power().get(FULL).curve();

    List<Row> rows = rows(FULL);
    assertThat(rows.size()).isGreaterThan(7 * 288);
    assertThat(rows.get(rows.size() - 1).readAt() - rows.get(0).readAt())
        .isEqualTo(300L * (rows.size() - 1));
    assertThat(curve.source()).isEqualTo(PowerCurve.Source.LEARNED);
    assertThat(curve.wattsPerCore()).isCloseTo((875 - 234) / 56.0, within(0.6));
  }

  @Test
  void whatIsKeptInMemoryEqualsAFreshReadOfTheDatabase() {
    Fleets fleets = node(cloud, KEPT);
    Trails kept = new Trails(store.powerReadings(name));
    for (int minutes : List.of(0, 1, 5, 7, 60, 2, 7 * 24 * 60, 5, 24 * 60 - 30, 5)) {
      cluster.advance(Duration.ofMinutes(minutes));
      fleets.observe(name, LAST);

      Series fresh = new Trails(store.powerReadings(name)).upTo(cluster.now()).get(FULL).watts();
      Series cached = kept.upTo(cluster.now()).get(FULL).watts();

      assertThat(cached.times().toArray()).isEqualTo(fresh.times().toArray());
      assertThat(cached.values()).isEqualTo(fresh.values());
    }
  }

  @Test
  void aForecasterIsKeptForHours() {
    Forecasters forecasters = new Forecasters();
    Instant now = Instant.EPOCH.plus(Duration.ofDays(1));
    Map<String, Trail> trails =
        Map.of(FULL, Trail.of(List.of(new Row(FULL, 0, 875, "DCMI", Optional.empty()))));

    Forecaster first = forecasters.of(Model.SMOOTHING, trails, now);

    assertThat(forecasters.of(Model.SMOOTHING, trails, now.plus(Duration.ofHours(5))))
        .isSameAs(first);
  }

  /** Its meter has no past, as a BMC has none. */
  private Fleets node(VmUsage usage, Duration retention) {
    PowerMeter meter =
        hosts -> {
          rounds++;
          cluster.advance(roundTakes);
          return cloud.read(hosts);
        };
    CloudSite.Ratings ratings = SimulatedSites.cloud(name, cluster).ratings();
    CloudSite site =
        new CloudSite(name, cloud, meter, Optional.of(usage), cluster::now, ratings, Map.of());
    return new Fleets(List.of(site), store, retention);
  }

  private static void collect(Fleets fleets) {
    fleets.collectors().forEach(PowerCollector::collectIfDue);
  }

  private List<Row> rows(String host) {
    return store.powerReadings(name).between(0, Long.MAX_VALUE).stream()
        .filter(row -> row.host().equals(host))
        .toList();
  }
}
