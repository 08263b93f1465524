package dev.trimtab.algorithms.green.forecast;

import static dev.trimtab.algorithms.green.forecast.Skies.feed;
import static dev.trimtab.algorithms.green.model.Feeds.MISSING;
import static dev.trimtab.algorithms.green.planning.Scene.HOUR;
import static dev.trimtab.algorithms.green.planning.Scene.hour;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlooksTest {
  private static final int PAST = -28 * 24;
  private static final Feeds NONE = new Feeds(MISSING, MISSING, MISSING);

  @ParameterizedTest
  @CsvSource({"15,60", "30,60", "60,60", "60,5", "15,30", "30,120"})
  void likeDaysAreForetoldWhateverThePeriodAndTheSlot(int period, int slot) {
    Feeds feeds = new Feeds(feed(PAST, 0, period * 60L, Skies::sun), MISSING, MISSING);

    Outlook outlook = Outlooks.of(epoch(0, slot, feeds, List.of(), List.of()));

    for (int i = 0; i < outlook.slots().count(); i++) {
      assertThat(outlook.solarKw()[i]).isCloseTo(10 * Skies.sun(i * slot / 60.0), within(1e-6));
    }
  }

  /** Just past a week, the same hour a week ago has had only a few values, some of them tiny. */
  @Test
  void forecastsStayNearWhatWasSeenHoweverShortThePast() {
    for (int hours = 1; hours <= 9 * 24; hours++) {
      int first = -hours;
      double[] noise = new Random(hours).doubles(hours, -1, 1).toArray();
      DoubleUnaryOperator swing =
          hour -> Math.floorMod((int) hour - first, 24) < 3 ? 0.1 : noise[(int) hour - first];
      Series price = feed(first, 0, HOUR, swing);
      Series carbon = feed(first, 0, HOUR, hour -> 400 + 100 * swing.applyAsDouble(hour));

      Outlook outlook = hourly(0, new Feeds(MISSING, price, carbon));

      assertThat(Arrays.stream(outlook.price())).as("%s h", hours).allMatch(p -> Math.abs(p) < 3);
      assertThat(Arrays.stream(outlook.carbon())).allMatch(grams -> Math.abs(grams - 400) < 300);
    }
  }

  @Test
  void aGapIsNotTakenForDarkness() {
    Series whole = feed(-72, 0, HOUR, Skies::sun);
    int[] kept = IntStream.range(0, 72).filter(i -> i < 54 || i > 66).toArray();
    Series gappy =
        Series.of(
            Arrays.stream(kept).mapToLong(whole::time).toArray(),
            Arrays.stream(kept).mapToDouble(whole::value).toArray());

    assertThat(hourly(0, new Feeds(gappy, MISSING, MISSING)).solarKw()[12])
        .isCloseTo(10, within(1e-6));
  }

  @Test
  void cloudsDimTheNextHourMoreThanTheNextDay() {
    double[] clear = new Random(1).doubles(29, 0.4, 1).toArray();
    clear[28] = 0.2;
    Series sun = feed(PAST, 11, HOUR, hour -> Skies.sun(hour) * clear[(int) ((hour - PAST) / 24)]);

    double[] kw = hourly(11, new Feeds(sun, MISSING, MISSING)).solarKw();

    assertThat(kw[0]).isBetween(1.5, 3.5);
    assertThat(kw[24]).isBetween(5.0, 9.0);
  }

  @Test
  void publishedPricesAreKeptAndTellTomorrowsCarbon() {
    double[] windy = new Random(1).doubles(31).map(one -> one < 0.5 ? 1 : 0).toArray();
    windy[28] = 0;
    windy[29] = 1;
    DoubleUnaryOperator wind = hour -> windy[(int) ((hour - PAST) / 24)];
    Series price = feed(PAST, 48, HOUR, hour -> 0.1 - 0.15 * wind.applyAsDouble(hour));
    Series carbon = feed(PAST, 13, HOUR, hour -> 500 - 300 * wind.applyAsDouble(hour));

    Outlook outlook = hourly(13, new Feeds(MISSING, price, carbon));

    assertThat(outlook.price()[20]).isCloseTo(-0.05, within(1e-9));
    assertThat(outlook.carbon()[5]).isCloseTo(500, within(40.0));
    assertThat(outlook.carbon()[20]).isCloseTo(200, within(40.0));
  }

  @Test
  void steadyArrivalsKeepAsManyBusyAsLittlesLawSays() {
    List<Job> past =
        IntStream.range(-72, 0)
            .mapToObj(i -> Job.plain("j" + i, hour(i), 2, 6 * HOUR, "", ""))
            .toList();

    double[] busy = Outlooks.of(epoch(0, 60, NONE, List.of(), past)).smallJobs();

    // Two processors come each hour, and a job with no history is expected to use half its time.
    assertThat(busy[0]).isCloseTo(1, within(1e-6));
    assertThat(busy[10]).isCloseTo(6, within(1e-6));
  }

  /** Counted in full, the burst would be 2 more processors an hour: twice the usual. */
  @Test
  void aRareBurstAddsNoWorkToTomorrow() {
    List<Job> past =
        IntStream.range(-120, 0)
            .mapToObj(i -> Job.plain("j" + i, hour(i), i == -60 ? 242 : 2, 2 * HOUR, "", ""))
            .toList();

    double[] busy = Outlooks.of(epoch(0, 60, NONE, List.of(), past)).smallJobs();

    assertThat(Arrays.stream(busy, 24, 48).average().orElseThrow()).isCloseTo(2, within(0.02));
  }

  @Test
  void theHorizonReachesTheEndOfALongJobButNoFurtherThanTwoWeeks() {
    Job job = Job.plain("a", hour(0), 1, 200 * HOUR, "", "");

    assertThat(hourly(0, NONE).slots().count()).isEqualTo(48);
    assertThat(slotsFor(new Waiting(job, hour(0), hour(24)))).isEqualTo(124);
    assertThat(slotsFor(new Waiting(job, hour(0), Long.MAX_VALUE))).isEqualTo(14 * 24);
  }

  private static int slotsFor(Waiting one) {
    return Outlooks.of(epoch(0, 60, NONE, List.of(one), List.of())).slots().count();
  }

  private static Outlook hourly(int hour, Feeds feeds) {
    return Outlooks.of(epoch(hour, 60, feeds, List.of(), List.of()));
  }

  private static Epoch epoch(
      int hour, int slotMinutes, Feeds feeds, List<Waiting> waiting, List<Job> past) {
    Duration day = Duration.ofDays(1);
    Servers servers = new Servers(10, 1, 1000, 0, 0, 0, 0);
    Site site = new Site(servers, Duration.ofMinutes(slotMinutes), day, day, 10, Battery.NONE);
    RunTimes runTimes = new RunTimes(new Priors(Map.of()));
    return new Epoch(
        hour(hour), site, Goal.GRID, feeds, 0, waiting, List.of(), past, runTimes, Epoch.Leave.ALL);
  }
}
