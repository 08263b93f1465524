package dev.trimtab.delegates.kinds.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.delegates.loop.ChangeWindow;
import dev.trimtab.delegates.loop.ClusterTime;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The job has four hours on four processors or eight on two, and must end by Tuesday at 10:00. */
class LastCallTest {
  private static final long ARRIVAL = at("01T00:00");
  private static final long FAR_OFF = at("30T00:00");

  @Test
  void withNoWindowsItIsTheDeadlineLessTheLimitAndTheMargin() {
    assertThat(lastCall().by(FAR_OFF)).isEqualTo(at("11T05:57"));
    assertThat(lastCall().by(at("10T12:00"))).isEqualTo(at("10T12:00"));
  }

  @Test
  void aTimeOutsideTheWindowsMovesBackToBeforeTheLastClosing() {
    LastCall weekly = lastCall(onMondays("22:00", "04:00"));

    assertThat(weekly.by(FAR_OFF)).isEqualTo(at("11T03:57"));
    assertThat(weekly.by(at("11T03:59"))).isEqualTo(at("11T03:57"));
    assertThat(weekly.by(at("10T22:00"))).isEqualTo(at("10T22:00"));
    assertThat(weekly.by(at("10T21:59"))).isEqualTo(at("04T03:57"));
  }

  @Test
  void windowsThatMeetCountAsOne() {
    LastCall joined = lastCall(onMondays("08:00", "12:00"), onMondays("12:00", "16:00"));

    assertThat(joined.by(at("10T11:59"))).isEqualTo(at("10T11:59"));
  }

  @Test
  void aWindowShorterThanTheMarginAllowsNoWait() {
    assertThat(lastCall(onMondays("08:00", "08:02")).by(FAR_OFF)).isEqualTo(ARRIVAL);
  }

  @Test
  void fewerProcessorsAreGivenOnlyWhileTheirLimitFits() {
    assertThat(lastCall().processorsAt(at("11T01:57"), 2)).isEqualTo(2);
    assertThat(lastCall().processorsAt(at("11T01:58"), 2)).isEqualTo(4);
    assertThat(lastCall().processorsAt(at("11T05:57"), 8)).isEqualTo(8);
    assertThat(lastCall(onMondays("08:00", "16:00")).processorsAt(at("10T18:00"), 2)).isEqualTo(4);
  }

  private static LastCall lastCall(ChangeWindow... windows) {
    OptionalLong deadline = OptionalLong.of(at("11T10:00"));
    Optional<Scaling> scaling = Optional.of(new Scaling(2, 8, 0));
    Job job = new Job("1", ARRIVAL, 4, 4 * 3600, "", "", 1, 0, deadline, scaling);
    return new LastCall(job, 180, new ClusterTime(InstantSource.system(), List.of(windows)));
  }

  private static ChangeWindow onMondays(String from, String to) {
    return new ChangeWindow(
        Set.of(DayOfWeek.MONDAY), LocalTime.parse(from), LocalTime.parse(to), ZoneOffset.UTC);
  }

  /** In June 2024, whose 3rd and 10th are Mondays. */
  private static long at(String dayAndTime) {
    return Instant.parse("2024-06-" + dayAndTime + ":00Z").getEpochSecond();
  }
}
