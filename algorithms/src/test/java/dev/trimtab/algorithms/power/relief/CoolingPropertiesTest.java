package dev.trimtab.algorithms.power.relief;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class CoolingPropertiesTest {
  private static final String[] HOSTS = {"a", "b", "c", "d", "e", "f"};
  private static final Needs APART =
      new Needs(Optional.empty(), Optional.of(new Group("g", Group.Policy.ANTI_AFFINITY, 1)));

  /** Departures are left out, so this holds for any part of a plan, in any order. */
  @Property(tries = 150, seed = "8")
  @StatisticsReport(onFailureOnly = true)
  void everyTargetHoldsAllItsArrivals(@ForAll long seed) {
    Fleet fleet = randomFleet(new Random(seed));
    Leeway leeway = new Leeway(6, Map.of("vm-0", "It is cooling down."));
    List<Move> moves = new Cooling().moves(fleet, leeway).moves();

    Statistics.label("no move")
        .collect(moves.isEmpty())
        .coverage(seen -> seen.check(false).percentage(share -> share > 50));
    assertThat(moves)
        .hasSizeLessThanOrEqualTo(6)
        .isEqualTo(new Cooling().moves(fleet, leeway).moves());
    assertThat(moves)
        .extracting(Move::vm)
        .doesNotHaveDuplicates()
        .allMatch(vm -> leeway.whyStays(vm).isEmpty());
    for (Host host : fleet.inventory().hosts()) {
      List<Vm> arriving =
          moves.stream().filter(move -> move.to().equals(host.name())).map(Move::vm).toList();
      if (!arriving.isEmpty()) {
        List<Vm> all =
            Stream.concat(
                    arriving.stream(),
                    fleet.inventory().vms().stream().filter(vm -> vm.host().equals(host.name())))
                .toList();
        assertThat(all).doesNotHaveDuplicates();
        assertThat(200 + 10 * all.stream().mapToDouble(vm -> fleet.loadOf(vm).coresNow()).sum())
            .isLessThanOrEqualTo(Cloud.LIMIT + 0.01);
        assertThat(all.stream().mapToDouble(vm -> vm.size().memoryBytes()).sum())
            .isLessThanOrEqualTo(Cloud.CAPACITY.memoryBytes());
        assertThat(all).filteredOn(vm -> vm.needs().equals(APART)).hasSizeLessThanOrEqualTo(1);
      }
    }
  }

  @Property(tries = 200, seed = "8")
  void aMomentHasTheNewestSampleOfTheHourBeforeIt(@ForAll long seed) {
    Random random = new Random(seed);
    long[] times =
        random
            .longs(1 + random.nextInt(60), 0, 400)
            .map(step -> 300 * step + random.nextInt(2))
            .distinct()
            .sorted()
            .toArray();
    long[] ages = random.longs(30, 0, 130_000).toArray();
    Series series = Series.of(times, Arrays.stream(times).asDoubleStream().toArray());
    Moments moments = new Moments(120_000, LongStream.of(ages));

    float[] values = moments.valuesOf(series);

    for (long age : ages) {
      long time = 120_000 - age;
      double newest =
          Arrays.stream(times)
              .filter(at -> at <= time && at >= time - 3600)
              .asDoubleStream()
              .max()
              .orElse(Double.NaN);
      assertThat((Float) values[moments.indexOf(age)]).isEqualTo((Float) (float) newest);
    }
  }

  private static Fleet randomFleet(Random random) {
    Cloud cloud = new Cloud(HOSTS);
    for (int i = 0; i < 24; i++) {
      double size = 1 + 30 * random.nextDouble();
      double phase = 7 * random.nextDouble();
      String host = HOSTS[i < 3 ? i : random.nextInt(HOSTS.length)];
      Cloud.Guest guest =
          cloud.vm("vm-" + i, host, age -> size * (0.7 + 0.3 * Math.sin(phase + age / 46.0)));
      guest.gibibytes = 1 + random.nextInt(70);
      guest.needs = i < 3 ? APART : Needs.NONE;
      guest.whyFixed = Optional.of("It opted out.").filter(any -> random.nextInt(6) == 0);
    }
    return cloud.fleet();
  }
}
