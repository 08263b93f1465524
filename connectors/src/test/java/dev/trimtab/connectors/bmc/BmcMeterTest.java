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
import java.util.concurrent.Phaser;
import java.util.function.Function;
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

  private BmcMeter meter(int atOnce, Duration round, Function<Bmc, HostReader> readers) {
    return new BmcMeter(readers, atOnce, round, () -> now);
  }

  private static List<Bmc> bmcs(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Bmcs.bmc("node%02d".formatted(i), Bmc.Protocol.IPMI, "'port':" + (i + 1)))
        .toList();
  }
}
