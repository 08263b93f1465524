package dev.trimtab.algorithms.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DispatchReplayTest {
  private static final long HOUR = 3600;
  private static final int PROCESSORS = 16;

  /** Three of four processors are busy until 60. Then come A (4, 30), B (1, 90) and C (1, 45). */
  @ParameterizedTest
  @CsvSource({"EASY, 60, 90, 0", "FCFS, 60, 90, 90"})
  void aShortJobFillsTheGapBeforeAWideOne(DispatchMethod method, long a, long b, long c) {
    List<Finished> log = List.of(job(0, 3, 60), job(0, 4, 30), job(0, 1, 90), job(0, 1, 45));

    assertThat(starts(log, 4, method)).containsExactly(0L, a, b, c);
  }

  @Test
  void easyLetsOneLongJobHaveWhatTheFirstDoesNotNeed() {
    List<Finished> log = List.of(job(0, 2, 60), job(0, 3, 30), job(0, 1, 500), job(0, 1, 500));

    assertThat(starts(log, 4, DispatchMethod.EASY)).containsExactly(0L, 60L, 0L, 90L);
  }

  @Test
  void twoWayLearnsWhichTypeIsShort() {
    List<Finished> log = new ArrayList<>();
    for (long submit : new long[] {0, 5000}) {
      log.add(new Finished(Job.plain("slow", submit, 1, 1000, "chemistry", "mosaic"), 900));
      log.add(new Finished(Job.plain("quick", submit, 1, 2000, "chemistry", "ndvi"), 10));
    }

    assertThat(starts(log, 1, DispatchMethod.TWO_WAY)).containsExactly(0L, 900L, 5010L, 5000L);
  }

  /**
   * The stream never leaves both processors free, and each of its jobs ranks above the wide one.
   */
  @ParameterizedTest
  @CsvSource({"0, 18", "1, 37"})
  void aStreamOfShortJobsStarvesNoWideOne(double urgency, long hours) {
    List<Finished> log = new ArrayList<>();
    for (long submit = 0; submit < 100 * HOUR; submit += HOUR / 2) {
      log.add(new Finished(job(submit, 1, HOUR, "chemistry", urgency, OptionalLong.empty()), HOUR));
    }
    log.add(1, new Finished(Job.plain("wide", 0, 2, 1000 * HOUR, "biology", ""), HOUR));

    assertThat(starts(log, 2, DispatchMethod.DEFAULT).get(1))
        .isBetween((hours - 1) * HOUR, hours * HOUR);
  }

  @Property(tries = 120, seed = "1")
  void everyJobRunsAndTheMachineIsNeverOverfull(@ForAll long seed, @ForAll DispatchMethod method) {
    var changes = new TreeMap<Long, Integer>();
    for (Ran ran : DispatchReplay.run(randomLog(seed), PROCESSORS, method, share -> {})) {
      assertThat(ran.waitSeconds()).isNotNegative();
      changes.merge(ran.start(), ran.processors(), Integer::sum);
      changes.merge(ran.end(), -ran.processors(), Integer::sum);
    }
    int busy = 0;
    for (int change : changes.values()) {
      busy += change;
      assertThat(busy).isBetween(0, PROCESSORS);
    }
  }

  @Property(tries = 40, seed = "1")
  void noStartDependsOnARunThatHasNotEnded(@ForAll long seed, @ForAll DispatchMethod method) {
    List<Finished> log = randomLog(seed);
    List<Ran> runs = DispatchReplay.run(log, PROCESSORS, method, share -> {});
    long cut = log.get(log.size() / 2).job().submit();
    List<Finished> otherFuture =
        runs.stream()
            .map(
                ran ->
                    new Finished(
                        ran.job(),
                        ran.end() <= cut ? ran.end() - ran.start() : ran.job().askedSeconds()))
            .toList();

    assertThat(starts(otherFuture, PROCESSORS, method).stream().map(time -> Math.min(time, cut)))
        .isEqualTo(runs.stream().map(ran -> Math.min(ran.start(), cut)).toList());
  }

  /** Passing every waiting job at every end would take five billion steps. */
  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "EASY", "TWO_WAY"})
  @Timeout(20)
  void aHundredThousandJobsAtOnceAreNoTrouble(DispatchMethod method) {
    List<Finished> log =
        IntStream.range(0, 100_000).mapToObj(i -> job(0, 2 + i % 3, 60 + i % 5)).toList();

    assertThat(starts(log, 9, method)).hasSameSizeAs(log);
  }

  private static List<Finished> randomLog(long seed) {
    var dice = new Random(seed);
    List<Finished> log = new ArrayList<>();
    for (long submit = 0; log.size() < 60; submit += dice.nextInt(3) * dice.nextLong(HOUR)) {
      long asked = (1 + dice.nextInt(4) * 10L) * HOUR;
      OptionalLong deadline =
          dice.nextInt(8) == 0
              ? OptionalLong.of(submit + dice.nextLong(200 * HOUR))
              : OptionalLong.empty();
      int width = 1 << dice.nextInt(5);
      Job job =
          job(submit, width, asked, "u" + dice.nextInt(3), dice.nextInt(10) == 0 ? 1 : 0, deadline);
      log.add(new Finished(job, 1 + dice.nextLong(asked)));
    }
    return log;
  }

  private static List<Long> starts(List<Finished> log, int processors, DispatchMethod method) {
    return DispatchReplay.run(log, processors, method, share -> {}).stream()
        .map(Ran::start)
        .toList();
  }

  private static Finished job(long submit, int processors, long seconds) {
    return new Finished(Job.plain("job", submit, processors, seconds, "chemistry", ""), seconds);
  }

  private static Job job(
      long submit, int processors, long asked, String user, double urgency, OptionalLong deadline) {
    return new Job(
        "job", submit, processors, asked, user, "", 1, urgency, deadline, Optional.empty());
  }
}
