package dev.trimtab.connectors.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Health;
import dev.trimtab.connectors.containers.Selection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final long HOUR = 3600;
  private static final String VM = "default/vm/main";

  @TempDir Path folder;

  @Test
  void namesBecomeContainersWithoutCollisions() {
    Usage usage = hourly(1, 2);
    SimulatedCluster cluster =
        open(
            Map.of("a/b", usage, "a-b", usage, "vm", usage, VM, usage),
            Map.of("vm", new Resources(7, 7)));

    assertThat(cluster.list(Selection.EVERYTHING))
        .extracting(Container::name, container -> container.requests().millicores())
        .containsExactly(
            tuple("default/a-b-2/main", 3000L),
            tuple("default/a-b/main", 3000L),
            tuple("default/vm-2/main", 7L),
            tuple(VM, 3000L));
  }

  @Test
  void aMissingRequestIsHalfAgainThePeakRoundedUp() {
    SimulatedCluster cluster = open(Map.of("vm", hourly(0.1, 0.4)), Map.of());

    assertThat(cluster.find(VM).orElseThrow().requests()).isEqualTo(new Resources(750, 256 << 20));
  }

  @Test
  void theClockLeavesADayOfALongTrace() {
    assertThat(open(Map.of("vm", hourly(new double[30 * 24])), Map.of()).now())
        .isEqualTo(Instant.EPOCH.plus(Duration.ofDays(29)));
  }

  @Test
  void theClockLeavesAnEighthOfAShortTrace() {
    assertThat(open(Map.of("vm", hourly(new double[16])), Map.of()).now())
        .isEqualTo(Instant.ofEpochSecond(14 * HOUR));
  }

  @Test
  void theTraceRepeatsPastItsEnd() {
    SimulatedCluster cluster =
        open(Map.of("vm", hourly(1, 2, 3)), Map.of("vm", new Resources(1500, 2)));
    cluster.advance(Duration.ofDays(1));
    Instant from = Instant.ofEpochSecond(2 * HOUR);
    Instant to = Instant.ofEpochSecond(7 * HOUR);

    Series cpu = cluster.history(List.of(VM), from, to).get(VM).get(0).cpuCores();
    assertThat(cpu.values()).containsExactly(3, 1, 2, 3, 1);
    assertThat(cpu.time(4)).isEqualTo(6 * HOUR);
    assertThat(cluster.health(List.of(VM), from, to)).containsEntry(VM, new Health(2, 2, 0.6));
  }

  @Test
  void aFolderTellsTracesApartByTheirValues() {
    Map<String, Resources> requests = Map.of("vm", new Resources(9000, 9));
    open(Map.of("vm", hourly(1, 2, 3)), requests);
    open(Map.of("vm", hourly(1, 2, 3)), requests);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(Map.of("vm", hourly(1, 1, 3)), requests))
        .withMessageContaining("another data folder");
  }

  @Test
  void aSingleSampleIsNoTrace() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(Map.of("vm", hourly(1)), Map.of()))
        .withMessageContaining("too short");
  }

  private SimulatedCluster open(Map<String, Usage> trace, Map<String, Resources> requests) {
    return SimulatedCluster.open(folder, Scenario.recorded(new TreeMap<>(trace), requests));
  }

  /** The same numbers as cores and as bytes. */
  private static Usage hourly(double... values) {
    long[] times = LongStream.range(0, values.length).map(i -> i * HOUR).toArray();
    Series series = Series.of(times, Arrays.copyOf(values, values.length));
    return new Usage(series, series);
  }
}
