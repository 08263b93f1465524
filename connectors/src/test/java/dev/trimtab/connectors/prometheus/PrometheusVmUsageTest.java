package dev.trimtab.connectors.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.prometheus.RecordedPrometheus.Answer;
import dev.trimtab.connectors.prometheus.RecordedPrometheus.Request;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is kept, and what is asked for. Times are counted in steps of five minutes. */
class PrometheusVmUsageTest {
  private static final long START = 6_000_000;
  private static final long DAY = 288;
  private static final List<String> VMS = List.of("steady", "gappy", "deleted", "new");

  private RecordedPrometheus server;
  private long now = START;

  @BeforeEach
  void start() throws IOException {
    server = new RecordedPrometheus();
    server.answer(this::answer);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void anyRangeInAnyOrderGivesWhatTheServerHas() {
    Random random = new Random(8);
    PrometheusVmUsage usage = usage(1_000_000);
    for (int i = 0; i < 60; i++) {
      now += random.nextInt(10) == 0 ? random.nextInt(400) : random.nextInt(3);
      long last = now - (random.nextInt(4) == 0 ? random.nextInt(300) : 0);
      long first = last - random.nextInt(random.nextBoolean() ? 30 : 400);
      assertThat(told(usage.cores(at(first), at(last))))
          .as("call " + i)
          .isEqualTo(truth(first, last));
    }
  }

  @Test
  void eightDaysComeInPartsAndThenOnlyWhatIsNew() {
    PrometheusVmUsage usage = usage(1_000_000);
    usage.cores(at(now - 8 * DAY), at(now));
    assertThat(server.requests).allMatch(request -> steps(request) <= DAY);

    server.requests.clear();
    now++;
    usage.cores(at(now - 1), at(now));
    usage.cores(at(now - DAY), at(now));
    assertThat(told(usage.cores(at(now - 8 * DAY), at(now)))).isEqualTo(truth(now - 8 * DAY, now));
    assertThat(server.requests).hasSize(3).allMatch(request -> steps(request) <= 3);
  }

  @Test
  void whatDoesNotFitIsTheOldestAndIsNotAskedForAgain() {
    PrometheusVmUsage usage = usage(400);
    usage.cores(at(now - 8 * DAY), at(now));
    server.requests.clear();
    for (int i = 0; i < 5; i++) {
      now++;
      Map<String, Series> cores = usage.cores(at(now - 8 * DAY), at(now));
      assertThat(cores.get("steady").size()).isBetween(95, 134);
      assertThat(cores.get("steady").lastTime()).isEqualTo(now * 300);
    }
    assertThat(server.requests).hasSize(5);

    now += 5 * DAY;
    assertThat(usage.cores(at(now - 8 * DAY), at(now)).get("steady").size()).isBetween(95, 134);
  }

  @Test
  void aFailureHalfwayKeepsWhatHadCome() {
    PrometheusVmUsage usage = usage(1_000_000);
    server.answer(
        request -> server.requests.size() == 3 ? Answer.error(400, "bad", "no") : answer(request));
    assertThatThrownBy(() -> usage.cores(at(now - 2 * DAY), at(now)))
        .isInstanceOf(ClusterUnavailableException.class);

    server.answer(this::answer);
    assertThat(told(usage.cores(at(now - 2 * DAY), at(now)))).isEqualTo(truth(now - 2 * DAY, now));
    assertThat(server.requests).hasSize(2);
  }

  private PrometheusVmUsage usage(long mostSamples) {
    return new PrometheusVmUsage(
        RecordedPrometheus.client(PrometheusSettings.of(server.url())),
        VmLoadQuery.DEFAULT,
        () -> at(now).plusSeconds(7),
        mostSamples);
  }

  private Answer answer(Request request) {
    return Answer.matrix(
        truth(request.number("start") / 300, request.number("end") / 300).entrySet().stream()
            .map(
                vm ->
                    "{'metric':{'instance_id':'%s'},'values':%s}"
                        .formatted(vm.getKey(), vm.getValue()))
            .collect(Collectors.joining(",")));
  }

  /** The newest value is short, as when a scrape is still on its way. */
  private Map<String, List<String>> truth(long first, long last) {
    Map<String, List<String>> all = new HashMap<>();
    for (String vm : VMS) {
      all.put(
          vm,
          LongStream.rangeClosed(first, last)
              .filter(step -> runs(vm, step))
              .mapToObj(step -> sample(step * 300, step == now ? 0.5 : step % 7))
              .toList());
    }
    all.values().removeIf(List::isEmpty);
    return all;
  }

  private static boolean runs(String vm, long step) {
    return switch (vm) {
      case "gappy" -> step % 50 > 20;
      case "deleted" -> step < START - 50;
      case "new" -> step > START + 10;
      default -> true;
    };
  }

  private static Map<String, List<String>> told(Map<String, Series> cores) {
    Map<String, List<String>> all = new HashMap<>();
    cores.forEach(
        (vm, series) ->
            all.put(
                vm,
                IntStream.range(0, series.size())
                    .mapToObj(i -> sample(series.time(i), series.value(i)))
                    .toList()));
    return all;
  }

  private static String sample(long time, double value) {
    return "[" + time + ",'" + value + "']";
  }

  private static long steps(Request request) {
    return (request.number("end") - request.number("start")) / 300 + 1;
  }

  private static Instant at(long step) {
    return Instant.ofEpochSecond(step * 300);
  }
}
