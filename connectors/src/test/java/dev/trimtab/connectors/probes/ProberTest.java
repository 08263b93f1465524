package dev.trimtab.connectors.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ProberTest {
  private static final Duration PATIENT = Duration.ofSeconds(30);

  private final AtomicInteger looks = new AtomicInteger();
  private volatile Instant now = Instant.EPOCH;

  @Test
  void probesRunSideBySide() {
    CountDownLatch both = new CountDownLatch(2);
    Callable<Reading> meeting =
        () -> {
          both.countDown();
          both.await();
          return Reading.up("Met.");
        };

    assertThat(prober(PATIENT, List.of(meeting, meeting)).current())
        .extracting(ConnectorHealth::detail)
        .containsExactly("Met.", "Met.");
  }

  @Test
  void aProbeThatThrowsIsDownWithItsMessage() {
    Callable<Reading> refused =
        () -> {
          throw new IOException("Connection refused");
        };

    ConnectorHealth health = prober(PATIENT, List.of(refused)).current().get(0);

    assertThat(health.healthy()).isFalse();
    assertThat(health.detail()).isEqualTo("Connection refused");
  }

  @Test
  void anOutcomeIsKeptForAFewSeconds() {
    Prober prober = prober(PATIENT, List.of(() -> Reading.up("Look " + looks.incrementAndGet())));

    assertThat(prober.current().get(0).detail()).isEqualTo("Look 1");
    assertThat(prober.current().get(0).detail()).isEqualTo("Look 1");
    now = now.plusSeconds(6);
    assertThat(prober.current().get(0).detail()).isEqualTo("Look 2");
  }

  @Test
  void aProbeThatHangsTimesOutAndIsNotStartedAgain() {
    CountDownLatch release = new CountDownLatch(1);
    Callable<Reading> hanging =
        () -> {
          looks.incrementAndGet();
          release.await();
          return Reading.up("Late.");
        };
    Prober prober = prober(Duration.ofMillis(50), List.of(hanging));

    assertThat(prober.current().get(0).detail()).startsWith("No answer");
    now = now.plusSeconds(6);
    assertThat(prober.latest()).extracting(ConnectorHealth::healthy).containsExactly(false);
    assertThat(prober.current().get(0).healthy()).isFalse();
    assertThat(looks).hasValueLessThan(2);
    release.countDown();
  }

  private Prober prober(Duration timeOut, List<Callable<Reading>> all) {
    ProbeSource source =
        () -> all.stream().map(look -> new Probe(Optional.empty(), "test", look)).toList();
    return new Prober(List.of(source), () -> now, timeOut);
  }
}
