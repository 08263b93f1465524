package dev.trimtab.connectors.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoadMeterTest implements Gauge, LoadLink {
  private static final Map<String, String> KIND = Map.of("FRONTEND", "C");
  private static final Map<String, String> TAGS = Map.of("FRONTEND", "C", "OBJECT", "W3");

  private final LoadMeter meter = new LoadMeter("one", this, this, Duration.ofMillis(1));
  private final List<LoadReport> reports = new ArrayList<>();
  private long peak = 100;
  private int releases;
  private int questions;
  private int refusals;
  private boolean down;

  @AfterEach
  void stop() {
    meter.close();
  }

  @Test
  void aFileIsInEveryReportThatItOverlapsAndMemoryGoesBackAfterIt() throws InterruptedException {
    LoadMeter.InHand file = meter.takeUp(TAGS);
    meter.report();
    assertThat(releases).isZero();
    file.close();
    meter.report();
    meter.report();

    assertThat(reports.stream().map(LoadReport::kinds))
        .containsExactly(List.of(KIND), List.of(KIND), List.of());
    assertThat(releases).isOne();
  }

  @Test
  void anOutageFailsNoFileAndLosesNoPeak() throws InterruptedException {
    down = true;
    peak = 900;
    meter.takeUp(TAGS).close();
    meter.report();
    down = false;
    peak = 100;
    meter.report();

    assertThat(reports).containsExactly(new LoadReport("one", 30, 6, 900, List.of(KIND)));
  }

  @Test
  void aFileWaitsUntilThereIsRoom() throws InterruptedException {
    refusals = 3;
    meter.takeUp(TAGS).close();

    assertThat(questions).isEqualTo(4);
  }

  @Test
  void ifNobodyResizesOnlyTheFirstFileWaits() throws InterruptedException {
    refusals = Integer.MAX_VALUE;
    meter.takeUp(TAGS).close();
    meter.report();
    meter.takeUp(TAGS).close();

    assertThat(questions).isEqualTo(61 + 1);
  }

  @Test
  void longHeadersAreCutAndNonsenseIsRefused() {
    assertThat(Kinds.of(Map.of("OBSMODE", "x".repeat(500))).get("OBSMODE")).hasSize(68);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LoadReport("one", Double.NaN, 0, 1, List.of()));
  }

  @Test
  void theProcessIsChargedForWhatItTouches() {
    Gauge gauge = new ProcessGauge();
    byte[] touched = new byte[32 << 20];
    Arrays.fill(touched, (byte) 1);

    assertThat(gauge.read().peakBytes()).isGreaterThan(touched.length);
  }

  @Override
  public Used read() {
    return new Used(Duration.ofSeconds(15), Duration.ofSeconds(3), peak);
  }

  @Override
  public void release() {
    releases++;
  }

  @Override
  public void report(LoadReport report) throws IOException {
    if (down) {
      throw new IOException("down");
    }
    reports.add(report);
  }

  @Override
  public boolean hasRoomFor(Map<String, String> kind) throws IOException {
    if (down) {
      throw new IOException("down");
    }
    return ++questions > refusals;
  }
}
