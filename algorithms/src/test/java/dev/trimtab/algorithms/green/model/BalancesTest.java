package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.green.planning.Scene.HOUR;
import static dev.trimtab.algorithms.green.planning.Scene.NOW;
import static dev.trimtab.algorithms.green.planning.Scene.hour;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.planning.Scene;
import dev.trimtab.algorithms.jobs.Ran;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BalancesTest {
  private static final double TINY = 1e-9;

  private static Ran run(double from, double to, int processors) {
    return new Ran(job("a", processors, to - from), hour(from), hour(to), processors);
  }

  @Test
  void serversSleepUnlessTheyHoldDataWorkOrAreBeingWoken() {
    Servers servers = new Servers(10, 2, 280, 150, 10, 1, HOUR / 10);

    Load load = Load.of(servers, new Slots(NOW, HOUR, 4), List.of(run(2, 2.5, 5)), new double[4]);

    assertThat(load.awake()).containsExactly(1, 3, 3, 1);
    // At rest 150 + 9 x 10 W. Two more wake for 6 minutes, then 2.5 are at work for half an hour.
    assertThat(load.kw())
        .containsExactly(
            new double[] {0.24, 0.24 + 0.028, 0.24 + 0.14 + 0.1625, 0.24}, within(TINY));
  }

  @Property(tries = 100, seed = "1")
  void theLoadIsThatOfCountingEverySecond(@ForAll long seed) {
    Random random = new Random(seed);
    Servers servers = new Servers(12, 2, 280, 150, 10, random.nextInt(3), random.nextInt(15));
    List<Ran> runs = new ArrayList<>();
    int[] busy = new int[200];
    for (int i = random.nextInt(8); i > 0; i--) {
      int start = random.nextInt(100);
      Ran run = new Ran(job("a", 1, 1), start, start + random.nextInt(30), 1 + random.nextInt(3));
      runs.add(run);
      IntStream.range(start, (int) run.end()).forEach(time -> busy[time] += run.processors());
    }
    double[] kw = new double[5];
    for (int time = 13; time < 100; time++) {
      int soon = Arrays.stream(busy, time, time + (int) servers.wakeSeconds() + 1).max().orElse(0);
      int awake = Math.max(servers.alwaysOn(), (soon + 1) / 2);
      kw[time / 20] += servers.kw(busy[time], awake) / (time < 20 ? 7 : 20);
    }

    assertThat(Load.of(servers, new Slots(13, 20, 5), runs, new double[5]).kw())
        .containsExactly(kw, within(TINY));
  }

  @Test
  void comingJobsThatFindNoRoomWaitForTheNextSlot() {
    Servers servers = new Servers(2, 1, 1000, 500, 0, 0, 0);

    Load load =
        Load.of(servers, new Slots(NOW, HOUR, 3), List.of(run(0, 1, 2)), new double[] {1, 1.5, 0});

    assertThat(load.busy()).containsExactly(2, 2, 0.5);
  }

  @Test
  void splitsEnergyIntoGridSolarBatteryAndWasted() {
    Scene scene = new Scene(1, 3).sun(4, 0, 0).price(1, 2, 3).battery(new Battery(1.2, 2, 0.8), 0);
    Outlook outlook = scene.outlook();

    Balance balance =
        Balances.of(
            scene.epoch().site(),
            0,
            outlook,
            List.of(run(0, 3, 1)),
            BatteryOrder.following(outlook.slots()));

    // Of 3 kWh to spare, 1.5 fill the battery, which loses 0.3 of them.
    assertThat(balance.split())
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) < TINY, Double.class)
        .isEqualTo(new EnergySplit(0.8, 0, 1, 1.2, 1.8, 2.4, 2.4));
  }

  @Test
  void aBadSettingIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Battery(10, 5, 85))
        .withMessageStartingWith("efficiency must be above 0 and at most 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Servers(10, 1, 280, 300, 10, 0, 0))
        .withMessageStartingWith("idle-watts");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Servers(10, 1, 280, 150, 10, 11, 0))
        .withMessageStartingWith("always-on");
    Servers servers = new Servers(10, 1, 280, 150, 10, 0, 0);
    Duration hour = Duration.ofHours(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Site(servers, hour, hour.plusMinutes(30), hour, 0, Battery.NONE))
        .withMessageStartingWith("epoch must be a whole number of slots");
  }
}
