package dev.trimtab.algorithms.power.assess;

import static dev.trimtab.algorithms.power.Rack.CURVE;
import static dev.trimtab.algorithms.power.Rack.NOW;
import static dev.trimtab.algorithms.power.Rack.day;
import static dev.trimtab.algorithms.power.Rack.plainVm;
import static dev.trimtab.algorithms.power.Rack.series;
import static dev.trimtab.algorithms.power.Rack.seriesTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.power.Rack;
import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AssessorTest {
  private final List<Host> hosts = new ArrayList<>();
  private final List<Vm> vms = new ArrayList<>();
  private final Map<String, Metering> metering = new HashMap<>();
  private final Map<String, Series> vmCores = new HashMap<>();

  @Test
  void aStaleOrMissingReadingMakesAHostUnknown() {
    host("late", seriesTo(ago(15), 500, 500));
    host("never", series());
    host("mad", series(Double.NaN));
    host(
        "stale",
        new Metering(
            800,
            seriesTo(ago(20), 500, 500),
            series(),
            Optional.empty(),
            Optional.of("No reply.")));

    assertThat(fleet().power()).containsOnlyKeys("late");
    assertThat(fleet().unknown())
        .containsOnly(
            entry("never", "Its watts have not been read."),
            entry("mad", "Its meter gave NaN W."),
            entry("stale", "Its watts were last read 20 minutes ago. No reply."));
  }

  @Test
  void aCurveIsLearnedElseRatedElseTheOtherHosts() {
    host(
        "busy",
        new Metering(
            800,
            day(age -> 100 + 7 * 9 * (age % 3)),
            day(age -> 9 * (age % 3)),
            Optional.of(CURVE),
            Optional.empty()));
    host(
        "idle",
        new Metering(800, day(age -> 164), day(age -> 2), Optional.empty(), Optional.empty()));
    assertThat(power("busy").curve()).isEqualTo(new PowerCurve(100, 7, PowerCurve.Source.LEARNED));
    assertThat(power("idle").curve()).isEqualTo(new PowerCurve(150, 7, PowerCurve.Source.ASSUMED));

    host("rated", day(age -> 200));
    assertThat(power("rated").curve()).isEqualTo(CURVE);
  }

  @Test
  void withNothingToGoByItGuessesThePapersServer() {
    var flat = Optional.of(PowerCurve.rated(300, 300, 64));
    host("a", new Metering(800, series(875), series(), flat, Optional.empty()));

    assertThat(power("a").curve().wattsAt(0)).isCloseTo(234, within(1e-9));
    assertThat(power("a").curve().wattsAt(64)).isCloseTo(1000, within(1e-9));
  }

  @Test
  void aMissingLoadRepeatsTheLastForAnHour() {
    host("a", series(300));
    vm("late", "a", 8, seriesTo(ago(60), 1, 3));
    vm("lost", "a", 8, seriesTo(ago(65), 1, 3));

    assertThat(fleet().loads().get("late"))
        .extracting(VmLoad::coresNow, VmLoad::measured)
        .containsExactly(3.0, true);
    assertThat(fleet().loads().get("lost"))
        .extracting(VmLoad::coresNow, VmLoad::measured)
        .containsExactly(7.0, false);
  }

  @Test
  void sharesUnexplainedLoadByVcpus() {
    host("a", series(290));
    host("idle", series(190));
    host("dark", series());
    vm("small", "a", 4, series());
    vm("large", "a", 8, series());
    vms.add(
        new Vm(
            "off", "off", "a", new Size(64, 1, 0), Needs.NONE, false, Optional.empty(), List.of()));
    vm("asleep", "idle", 10, series());
    vm("unseen", "dark", 10, series());

    assertThat(
            Stream.of("small", "large", "off", "asleep", "unseen")
                .map(vm -> fleet().loads().get(vm).coresNow()))
        .containsExactly(3.0, 6.0, 0.0, 0.2, 5.0);
  }

  @Test
  void readingsFromBeforeAMigrationAreCorrectedOnBothHosts() {
    host("from", seriesTo(ago(4), 850, 850, 850));
    host("to", seriesTo(ago(4), 200, 200, 200));
    vm("x", "to", 16, day(age -> 10), new Departure("from", ago(2)));

    assertThat(power("from").expectedWatts()).isEqualTo(750);
    assertThat(power("to").expectedWatts()).isEqualTo(300);
  }

  @Test
  void anUnmeasuredVmIsEstimatedWhereItWasRead() {
    host("from", seriesTo(ago(4), 500));
    host("to", seriesTo(ago(4), 200));
    vm("stays", "from", 40, series());
    vm("left", "to", 20, series(), new Departure("from", ago(2)));

    assertThat(power("from").watts()).isEqualTo(400);
    assertThat(power("to").watts()).isEqualTo(300);
  }

  /** The drop of 15 W is within the tolerance, so the old level would be trusted. */
  @Test
  void lagsFromBeforeAMigrationDoNotMakeACooledHostLookHot() {
    host("from", day(age -> age < 2 ? 795 : 810));
    vm("x", "elsewhere", 2, day(age -> 1.5), new Departure("from", ago(5)));

    assertThat(power("from").trusted()).isTrue();
    assertThat(power("from").expectedWatts()).isEqualTo(795);
    assertThat(power("from").recent().values()).containsOnly(795);
  }

  @Test
  void followsAVmThroughSeveralHostsAtTheLoadItHadThen() {
    host("a", series(210, 200, 200, 240));
    host("b", series(200, 220, 200, 200));
    host("c", series(200, 200, 230, 200));
    vm(
        "x",
        "a",
        4,
        series(1, 2, 3, 4),
        new Departure("c", ago(1)),
        new Departure("b", ago(6)),
        new Departure("a", ago(11)));

    assertThat(power("a").recent().values()).containsExactly(210, 220, 230, 240);
    assertThat(power("b").recent().values()).containsOnly(200);
    assertThat(power("c").recent().values()).containsOnly(200);
  }

  @Test
  void theForestForeseesAnHourlyJob() {
    host("a", day(age -> age % 12 == 11 ? 850 : 600));

    Forecaster forest = Assessor.train(observed(), Assessor.MODEL);
    HostPower power = Assessor.assess(observed(), forest).power().get("a");

    assertThat(power.watts()).isEqualTo(600);
    assertThat(power.expectedWatts()).isCloseTo(850, within(25.0));
  }

  private void host(String name, Series watts) {
    host(name, new Metering(800, watts, series(), Optional.of(CURVE), Optional.empty()));
  }

  private void host(String name, Metering read) {
    hosts.add(Rack.plainHost(name, new Size(256, 256, 0), Host.Status.OPEN));
    metering.put(name, read);
  }

  private void vm(String name, String host, int vcpus, Series cores, Departure... left) {
    vms.add(plainVm(name, host, new Size(vcpus, 1, 0), Needs.NONE, left));
    vmCores.put(name, cores);
  }

  private Observed observed() {
    return new Observed(NOW, new Inventory(hosts, vms), metering, vmCores);
  }

  private Fleet fleet() {
    return Assessor.assess(observed(), new LastValue());
  }

  private HostPower power(String host) {
    return fleet().power().get(host);
  }

  private static Instant ago(int minutes) {
    return NOW.minus(Duration.ofMinutes(minutes));
  }
}
