package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.power.PowerReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BmcMeterTest {
  private static final PowerReading WATTS = new PowerReading.Known(212, "DCMI");
  private static final Instant START = Instant.parse("2027-01-04T00:00:00Z");

  private Instant now = START;

  @Test
  void hostsAreReadSideBySideAndABrokenOneStopsNothing() {
    Phaser allStarted = new Phaser(20);
    BmcMeter meter =
        meter(
            20,
            Duration.ofSeconds(20),
            bmc ->
                (password, deadline) -> {
                  allStarted.arriveAndAwaitAdvance();
                  if (bmc.host().equals("node03")) {
                    throw new IllegalStateException("with " + password);
                  }
                  return WATTS;
                });

    Map<String, PowerReading> readings = meter.read(bmcs(20));

    assertThat(told(readings.remove("node03"))).startsWith("Unknown").doesNotContain("trimtab");
    assertThat(readings.values()).hasSize(19).containsOnly(WATTS);
  }

  @Test
  void aRoundEndsOnTimeAndTheNextStartsWithThoseThatWereLeft() {
    CompletableFuture<PowerReading> stuck = new CompletableFuture<>();
    BmcMeter meter =
        meter(
            1,
            Duration.ofMillis(250),
            bmc -> (password, deadline) -> bmc.host().equals("node00") ? stuck.join() : WATTS);
    try {
      assertThat(meter.read(bmcs(3)).values())
          .hasSize(3)
          .allMatch(one -> told(one).contains("round"));
      assertThat(meter.read(bmcs(3))).containsEntry("node01", WATTS).containsEntry("node02", WATTS);
    } finally {
      stuck.complete(WATTS);
    }
  }

  @Test
  void aWrongPasswordIsTriedThreeTimesInADayAndANewOneAtOnce(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("password"), "wrong\r\n");
    String fields = "'passwordFile':'" + file + "'";
    List<Bmc> twoNodes =
        List.of(
            Bmcs.bmc("a", Bmc.Protocol.REDFISH, fields + ",'system':'1'"),
            Bmcs.bmc("b", Bmc.Protocol.REDFISH, fields + ",'system':'2'"));
    List<Long> minutes = new ArrayList<>();
    HostReader reader =
        (password, deadline) -> {
          if (password.equals(" right")) {
            return WATTS;
          }
          minutes.add(Duration.between(START, now).toMinutes());
          throw new BmcFailure.Refused();
        };
    BmcMeter meter = meter(10, Duration.ofSeconds(20), bmc -> reader);

    for (; now.isBefore(START.plus(Duration.ofDays(1))); now = now.plusSeconds(300)) {
      assertThat(told(meter.read(twoNodes).get("b"))).contains("refused the login", "lock-out");
    }
    assertThat(minutes).containsExactly(0L, 15L, 135L);

    Files.writeString(file, " right\n");
    assertThat(meter.read(twoNodes).values()).containsOnly(WATTS);
  }

  @Test
  void aSharedPasswordThatTurnsWrongIsTriedOnTwoBmcsAtATime() {
    List<Bmc> all = bmcs(60, i -> "directory");
    AtomicBoolean wrong = new AtomicBoolean();
    List<Long> minutes = new CopyOnWriteArrayList<>();
    HostReader reader =
        (password, deadline) -> {
          if (!wrong.get()) {
            return WATTS;
          }
          minutes.add(Duration.between(START, now).toMinutes());
          throw new BmcFailure.Refused();
        };
    BmcMeter meter = meter(50, Duration.ofSeconds(20), bmc -> reader);
    assertThat(meter.read(all).values()).hasSize(60).containsOnly(WATTS);

    wrong.set(true);
    for (; now.isBefore(START.plus(Duration.ofHours(3))); now = now.plusSeconds(300)) {
      assertThat(meter.read(all).values()).allMatch(one -> told(one).contains("lock-out"));
      assertThat(told(meter.read(all.subList(7, 8)).get("node07"))).contains("lock-out");
    }
    assertThat(minutes).containsExactly(0L, 0L, 15L, 15L, 135L, 135L);

    wrong.set(false);
    now = now.plus(Duration.ofDays(1));
    assertThat(meter.read(all).values()).containsOnly(WATTS);
  }

  @Test
  void deadBmcsAndOneWithAnotherPasswordKeepNoOtherOfTheirLoginFromBeingRead() {
    Function<Bmc, HostReader> readers =
        bmc ->
            (password, deadline) ->
                switch (bmc.host()) {
                  case "node00" -> throw new BmcFailure.Refused();
                  case "node01", "node02" -> WATTS;
                  default -> throw BmcFailure.silence();
                };

    assertThat(meter(5, Duration.ofSeconds(20), readers).read(bmcs(12, i -> "shared")))
        .containsEntry("node01", WATTS)
        .containsEntry("node02", WATTS);
  }

  private BmcMeter meter(int atOnce, Duration round, Function<Bmc, HostReader> readers) {
    return new BmcMeter(readers, atOnce, round, () -> now);
  }

  /** Each with a user of its own. */
  private static List<Bmc> bmcs(int count) {
    return bmcs(count, i -> "user" + i);
  }

  private static List<Bmc> bmcs(int count, IntFunction<String> user) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                Bmcs.bmc(
                    "node%02d".formatted(i),
                    Bmc.Protocol.IPMI,
                    "'port':%d,'user':'%s'".formatted(i + 1, user.apply(i))))
        .toList();
  }
}
