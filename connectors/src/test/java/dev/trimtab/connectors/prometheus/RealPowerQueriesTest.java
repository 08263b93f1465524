package dev.trimtab.connectors.prometheus;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The queries for watts and VM load, on a real Prometheus. Samples are by the minute. */
@Tag("server")
class RealPowerQueriesTest {
  private static final Instant NOW = Instant.parse("2026-01-05T12:00:00Z");
  private static final String WATTS = "ipmi_dcmi_power_consumption_watts";
  private static final String CPU = "libvirt_domain_info_cpu_time_seconds_total";
  private static final String INOVEX = "libvirt_domain_openstack_info";

  private static RealPrometheus server;
  private static PrometheusClient client;

  @BeforeAll
  static void start() {
    Backfill backfill =
        new Backfill()
            .series(WATTS, Map.of("instance", "a.example.com:9290"), minutes(-9, 0, m -> 312))
            .series(WATTS, Map.of("instance", "stale"), minutes(-9, -4, m -> 300))
            .series(WATTS, Map.of("instance", "zero"), minutes(-9, 0, m -> 0))
            .series("supply", Map.of("bmc", "a-bmc", "n", "1"), minutes(-9, 0, m -> 150))
            .series("supply", Map.of("bmc", "a-bmc", "n", "2"), minutes(-9, 0, m -> 160));
    domain(backfill, INOVEX, "instance_id", "inovex", "h1", "instance-01", -180, 0, 1.5);
    domain(
        backfill, "libvirt_domain_info_meta", "uuid", "tinkoff", "h2", "instance-01", -180, 0, 3);
    domain(backfill, INOVEX, "instance_id", "moved", "h1", "instance-02", -180, -50, 2);
    domain(backfill, INOVEX, "instance_id", "moved", "h3", "instance-02", -70, 0, 2);
    domain(backfill, INOVEX, "flavor_name", "not Nova's", "h1", "router", -180, 0, 1);
    server = RealPrometheus.start(backfill);
    client = new PrometheusClient(server.settings());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void onlyAFreshAndPlausibleSampleIsKnown() {
    Map<String, PowerReading> readings =
        power(WattsQuery.DEFAULT).read(List.of("a.example.com", "stale", "zero", "absent"));

    assertThat(told(readings.get("a.example.com"))).isEqualTo("312.0 Prometheus");
    assertThat(told(readings.get("stale"))).contains("older than 180 s");
    assertThat(told(readings.get("zero"))).contains("no running host draws");
    assertThat(told(readings.get("absent"))).contains("no watts whose label instance");
  }

  @Test
  void aQueryMustGiveOneSeriesForAHost() {
    assertThat(readA("supply")).contains("several series", "sum by (bmc)");
    assertThat(readA("sum by (bmc) (supply) # both")).isEqualTo("310.0 Prometheus");
    assertThat(readA("sum by (")).startsWith("Unknown: Prometheus at").contains("parse error");
  }

  @Test
  void bothExportersGiveCoresByNovasIdAndAMigrationCountsOnce() {
    PrometheusVmUsage usage = new PrometheusVmUsage(client, VmLoadQuery.DEFAULT, () -> NOW);

    Map<String, Series> cores = usage.cores(NOW.minus(Duration.ofHours(2)), NOW);

    Map<String, Double> written = Map.of("inovex", 1.5, "tinkoff", 3.0, "moved", 2.0);
    assertThat(cores).containsOnlyKeys(written.keySet());
    written.forEach(
        (vm, rate) ->
            assertThat(cores.get(vm).values())
                .hasSize(25)
                .containsOnly(new double[] {rate}, within(1e-9)));
    assertThat(usage.look().detail()).isEqualTo("Has the load of 3 VMs.");
  }

  @Test
  void aQueryOfOnesOwnCountsAMigrationOnceToo() {
    String query = "rate(" + CPU + "[5m])";
    var byDomain = new PrometheusVmUsage(client, new VmLoadQuery(true, query, "domain"), () -> NOW);
    var misspelt = new PrometheusVmUsage(client, new VmLoadQuery(true, query, "domian"), () -> NOW);

    assertThat(byDomain.cores(NOW.minus(Duration.ofHours(2)), NOW).get("instance-02").peak())
        .isCloseTo(2, within(1e-9));
    assertThat(misspelt.cores(NOW.minus(Duration.ofHours(2)), NOW)).isEmpty();
    assertThat(misspelt.look().healthy()).isFalse();
  }

  private static String readA(String query) {
    WattsQuery settings = new WattsQuery(query, "bmc", "{short}-bmc", null);
    return told(power(settings).read(List.of("a.example.com")).get("a.example.com"));
  }

  private static PrometheusPower power(WattsQuery settings) {
    return new PrometheusPower(client, settings, Duration.ofSeconds(30), () -> NOW);
  }

  private static void domain(
      Backfill backfill,
      String info,
      String label,
      String id,
      String host,
      String domain,
      long first,
      long last,
      double cores) {
    backfill
        .series(
            CPU,
            Map.of("instance", host, "domain", domain),
            minutes(first, last, minute -> (minute - first) * 60.0 * cores))
        .series(
            info,
            Map.of("instance", host, "domain", domain, label, id),
            minutes(first, last, minute -> 1));
  }

  private static Series minutes(long first, long last, LongToDoubleFunction value) {
    return Series.of(
        LongStream.rangeClosed(first, last)
            .map(minute -> NOW.getEpochSecond() + 60 * minute)
            .toArray(),
        LongStream.rangeClosed(first, last).mapToDouble(value).toArray());
  }
}
