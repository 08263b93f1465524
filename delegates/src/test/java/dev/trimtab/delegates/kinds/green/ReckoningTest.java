package dev.trimtab.delegates.kinds.green;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.SeenJob;
import dev.trimtab.connectors.store.Sightings;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** One server of 1 kW when busy and nothing otherwise, and 1 kW of sun in hours 2 and 3. */
class ReckoningTest {
  private static final long HOUR = 3600;
  private static final Feeds FEEDS =
      new Feeds(hourly(0, 0, 1, 1, 0, 0), hourly(0.3, 0.3, 0.1, 0.1, 0.5, 0.5), Feeds.MISSING);

  /** It could have started at once, and ran for two hours in the sun. */
  private static final SeenJob DEFERRED = ran("job 1", 2, 4);

  private static final Deferral DEFERRAL = new Deferral("job 1", 0, 0, 2 * HOUR, 2 * HOUR, false);

  @Test
  void aJobThatWaitedForTheSunSavesWhatItWouldHaveBought() {
    Reckoning.Accounts accounts = reckon(0, 6, DEFERRED);

    assertThat(accounts.real().gridKwh()).isZero();
    assertThat(accounts.atOnce().gridKwh()).isCloseTo(2, within(1e-9));
    assertThat(accounts.atOnce().cost()).isCloseTo(0.6, within(1e-9));
  }

  @Test
  void epochsThatFollowEachOtherCountEachHourOfAJobOnce() {
    assertThat(saved(reckon(0, 2, DEFERRED))).isZero();
    assertThat(saved(reckon(2, 3, DEFERRED))).isCloseTo(1, within(1e-9));
    assertThat(saved(reckon(3, 6, DEFERRED))).isCloseTo(1, within(1e-9));
  }

  @Test
  void aJobThatHadToWaitForRoomAnywaySavesNothing() {
    assertThat(saved(reckon(0, 6, DEFERRED, ran("job 2", 0, 2)))).isZero();
  }

  @Test
  void aJobThatMissedTheSunIsALoss() {
    Deferral tooLong = new Deferral("job 1", 0, 2 * HOUR, 4 * HOUR, 4 * HOUR, false);
    Reckoning reckoning =
        new Reckoning(
            site(Battery.NONE),
            0,
            6 * HOUR,
            List.of(ran("job 1", 4, 6)),
            List.of(tooLong),
            List.of());

    assertThat(saved(reckoning.accounts(FEEDS, false))).isCloseTo(-2, within(1e-9));
  }

  @Test
  void aBatteryThatWasKeptForTheDearHourSavesTheDifferenceInPrice() {
    List<Sightings.Level> levels =
        List.of(
            new Sightings.Level(0, 1),
            new Sightings.Level(4 * HOUR, 1),
            new Sightings.Level(5 * HOUR, 0));
    Reckoning reckoning =
        new Reckoning(
            site(new Battery(1, 1, 1)),
            0,
            5 * HOUR,
            List.of(ran("job 2", 0, 5)),
            List.of(),
            levels);

    Reckoning.Accounts accounts = reckoning.accounts(FEEDS, true);

    assertThat(saved(accounts)).isCloseTo(0, within(1e-9));
    assertThat(accounts.atOnce().cost() - accounts.real().cost())
        .isCloseTo(0.5 - 0.3, within(1e-9));
  }

  private static Reckoning.Accounts reckon(int from, int until, SeenJob... jobs) {
    return new Reckoning(
            site(Battery.NONE),
            from * HOUR,
            until * HOUR,
            List.of(jobs),
            List.of(DEFERRAL),
            List.of())
        .accounts(FEEDS, false);
  }

  private static double saved(Reckoning.Accounts accounts) {
    return accounts.atOnce().gridKwh() - accounts.real().gridKwh();
  }

  private static Site site(Battery battery) {
    return new Site(
        new Servers(1, 1, 1000, 0, 0, 0, 0), ofHours(1), ofHours(6), ofHours(6), 1, battery);
  }

  private static SeenJob ran(String target, int from, int until) {
    Job job = Job.plain(target, 0, 1, 6 * HOUR, "physics", "train");
    return new SeenJob(job, 1, Optional.of(from * HOUR), Optional.of(until * HOUR), true);
  }

  private static Series hourly(double... values) {
    return Series.of(LongStream.range(0, values.length).map(hour -> hour * HOUR).toArray(), values);
  }
}
