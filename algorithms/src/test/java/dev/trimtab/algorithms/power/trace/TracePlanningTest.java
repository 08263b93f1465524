package dev.trimtab.algorithms.power.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.planning.MigrationPlanner;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Hosts draw 100 W and 100 W more for each core in use, up to a limit of 600 W. */
class TracePlanningTest {
  private static final long STEP = 300;
  private static final Size VM = new Size(4, 8, 0);

  @ParameterizedTest
  @CsvSource({"0, 300", "127, 300", "59, 60", "0, 86400"})
  void aMoveIsInForceFromTheSampleAfterTheOneThatCausedIt(long first, long step) {
    CloudTrace trace =
        trace(
            2,
            2,
            Map.of("vm0", every(step, first, 2, 4, 4, 4), "vm1", every(step, first, 2, 2, 2, 2)));

    var replayed = replay(VmMethod.REACTIVE, trace);

    assertThat(replayed.migrating().migrations())
        .singleElement()
        .extracting(Migration::time, Migration::vm, Migration::to)
        .containsExactly(Instant.ofEpochSecond(first + 2 * step), "vm0", "host1");
    assertThat(replayed.migrating().watts().get(0).values()).containsExactly(500, 700, 300, 300);
    assertThat(replayed.migrating().excess().wattHours()).isCloseTo(step / 36.0, within(1e-9));
    assertThat(replayed.never().excess().hot()).isEqualTo(Duration.ofSeconds(3 * step));
    assertThat(replayed.migrating().movesPerVmWeek())
        .isCloseTo(604_800.0 / 2 / 4 / step, within(1e-9));
  }

  @Test
  void aReadingStandsForAnHourAndThenTheVmIsIdle() {
    Map<String, Series> cores =
        Map.of("vm0", every(STEP, 0, new double[15]), "vm1", every(STEP, STEP, 3));

    double[] watts = replay(VmMethod.NOVA, trace(1, 3, cores)).never().watts().get(0).values();

    assertThat(watts).hasSize(15).startsWith(100, 400).endsWith(400, 100);
  }

  @Test
  void seriesThatAreSecondsApartStartTogether() {
    Map<String, Series> cores = Map.of("vm0", every(STEP, 0, 1, 2), "vm1", every(STEP, 9, 3, 4));

    assertThat(replay(VmMethod.NOVA, trace(1, 2, cores)).never().watts().get(0).values())
        .containsExactly(500, 700);
  }

  @Test
  void aStrayDateAddsOnlyItsOwnHour() {
    Series stray =
        Series.of(new long[] {0, 1_700_000_100, 1_700_000_400, 1_700_000_700}, new double[4]);

    assertThat(
            replay(VmMethod.NOVA, trace(1, 1, Map.of("vm0", stray))).never().watts().get(0).size())
        .isEqualTo(13 + 3);
  }

  @Test
  void thePlannerSeesWhereAVmWentAndWhereItLeft() {
    CloudTrace trace =
        trace(2, 2, Map.of("vm0", every(STEP, 0, 4, 4, 4), "vm1", every(STEP, 0, 2, 2, 2)));
    var planner = new MigrationPlanner(VmMethod.REACTIVE.relief());
    List<Fleet> seen = new ArrayList<>();

    new TracePlanning(
            (fleet, limits, budget) -> {
              seen.add(fleet);
              return planner.plan(fleet, limits, budget);
            },
            Model.LAST,
            LimitPolicy.DEFAULT)
        .replay(trace, share -> {});

    Inventory after = seen.get(1).inventory();
    assertThat(after.vms().get(0).departures())
        .containsExactly(new Departure("host0", Instant.ofEpochSecond(STEP)));
    assertThat(after.hosts()).extracting(Host::allocated).containsExactly(VM, VM);
    assertThat(seen.get(0).power().get("host0").watts()).isEqualTo(700);
    assertThat(seen.get(1).power().get("host0").watts()).isEqualTo(300);
  }

  /** The cut comes after the first training, and before one VM's first sample. */
  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "ECPRF", "REACTIVE"})
  void nothingDependsOnALaterSample(VmMethod method) {
    long cut = 350 * STEP;
    var random = new Random(1);
    Map<String, Series> whole = new HashMap<>();
    Map<String, Series> past = new HashMap<>();
    for (int vm = 0; vm < 9; vm++) {
      whole.put("vm" + vm, every(STEP, 0, random.doubles(400, 0, 2.4).toArray()));
      past.put("vm" + vm, whole.get("vm" + vm).before(cut));
    }
    whole.put("vm9", every(STEP, cut, 4, 4, 4));

    List<Migration> early = replay(method, trace(3, 10, past)).migrating().migrations();

    assertThat(early).isNotEmpty();
    assertThat(replay(method, trace(3, 10, whole)).migrating().migrations())
        .filteredOn(move -> move.time().getEpochSecond() < cut)
        .isEqualTo(early);
  }

  @Test
  void aPlanEstimatesAVmWithoutUsageFromTheOthersUseOfTheirVcpus() {
    CloudTrace trace =
        trace(2, 3, Map.of("vm0", every(STEP, 0, 1, 1), "vm1", every(STEP, STEP, 3)));
    var planning =
        new TracePlanning(
            (fleet, limits, budget) -> new Proposal<>(List.of(), List.of()),
            Model.LAST,
            LimitPolicy.DEFAULT);

    Fleet fleet = planning.plan(trace).fleet();

    assertThat(trace.unmeasured()).containsExactly("vm2");
    assertThat(fleet.power().get("host0").watts()).isEqualTo(700);
    assertThat(fleet.loads().get("vm1").cores().values()).containsExactly(3);
    assertThat(fleet.loads().get("vm2").measured()).isFalse();
    assertThat(fleet.loads().get("vm2").coresNow()).isCloseTo(2, within(1e-9));
  }

  private static TracePlanning.Replayed replay(VmMethod method, CloudTrace trace) {
    return TracePlanning.forReplay(method, Model.RIDGE, LimitPolicy.DEFAULT)
        .replay(trace, share -> {});
  }

  private static Series every(long step, long first, double... cores) {
    return Series.of(LongStream.range(0, cores.length).map(i -> first + i * step).toArray(), cores);
  }

  /** Every VM starts on the first host. */
  private static CloudTrace trace(int hosts, int vms, Map<String, Series> cores) {
    var room = new Size(40, 80, 0);
    var taken = new Size(vms * VM.vcpus(), vms * VM.memoryBytes(), 0);
    var inventory =
        new Inventory(
            IntStream.range(0, hosts)
                .mapToObj(
                    i ->
                        new Host(
                            "host" + i,
                            10,
                            room,
                            i == 0 ? taken : Size.NONE,
                            room,
                            Optional.empty(),
                            Host.Status.OPEN))
                .toList(),
            IntStream.range(0, vms)
                .mapToObj(i -> "vm" + i)
                .map(
                    id ->
                        new Vm(id, id, "host0", VM, Needs.NONE, true, Optional.empty(), List.of()))
                .toList());
    var rating = new Rating(PowerCurve.rated(100, 1100, 10), 600);
    return new CloudTrace(inventory, Collections.nCopies(hosts, rating), cores);
  }
}
