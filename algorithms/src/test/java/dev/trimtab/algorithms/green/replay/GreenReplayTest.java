package dev.trimtab.algorithms.green.replay;

import static dev.trimtab.algorithms.green.forecast.Skies.feed;
import static dev.trimtab.algorithms.green.model.Feeds.MISSING;
import static dev.trimtab.algorithms.green.planning.GreenMethod.AT_ONCE;
import static dev.trimtab.algorithms.green.planning.GreenMethod.DEFAULT;
import static dev.trimtab.algorithms.green.planning.Scene.HOUR;
import static dev.trimtab.algorithms.green.planning.Scene.NOW;
import static dev.trimtab.algorithms.green.planning.Scene.hour;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.forecast.Skies;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.Scaling;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Eight servers that draw 1 kW at work, 10 kW of sun from 10:00 to 14:00, and 12 hours to start.
 */
class GreenReplayTest {
  private static final Battery BATTERY = new Battery(4, 2, 0.8);
  private static final Feeds SUNNY = new Feeds(feed(-72, 16, HOUR, Skies::sun), MISSING, MISSING);

  @ParameterizedTest
  @ValueSource(ints = {60, 20})
  void aJobThatComesAtNightRunsOnTheSun(int slotMinutes) {
    Replayed replayed =
        run(site(slotMinutes, Battery.NONE), SUNNY, DEFAULT, job("a", 2.5, 4, 2, 4));

    assertThat(replayed.runs().get(0).start()).isEqualTo(hour(10));
    assertThat(replayed.balance().split().gridKwh()).isCloseTo(0, within(1e-9));
  }

  @Test
  void aJobThatScalesIsResized() {
    var scaling = Optional.of(new Scaling(1, 8, 0));
    Job job = new Job("a", hour(8.5), 1, 32 * HOUR, "", "", 1, 0, OptionalLong.empty(), scaling);

    Replayed replayed = run(site(60, Battery.NONE), SUNNY, DEFAULT, new Finished(job, 16 * HOUR));

    assertThat(replayed.runs().get(0).processors()).isGreaterThan(1);
    assertThat(replayed.balance().split().gridKwh()).isCloseTo(0, within(1e-9));
  }

  @Test
  void atOnceBackfillsAndStoresTheSurplusUntilTheFeedsEnd() {
    Replayed replayed =
        run(
            site(60, BATTERY),
            SUNNY,
            AT_ONCE,
            job("a", 0, 6, 2, 2),
            job("b", 0, 8, 1, 1),
            job("c", 0, 2, 1, 1));

    assertThat(replayed.runs()).extracting(Ran::start).containsExactly(NOW, hour(2), NOW);
    assertThat(replayed.slots().end()).isEqualTo(hour(16));
    assertThat(replayed.balance().split().gridKwh()).isCloseTo(22, within(1e-9));
    assertThat(Arrays.copyOfRange(replayed.balance().chargeKw(), 9, 14))
        .containsExactly(new double[] {0, 2, 2, 1, 0}, within(1e-9));
  }

  @Test
  void withAStaleFeedJobsJustRun() {
    Feeds stale = new Feeds(feed(-72, -6, HOUR, Skies::sun), MISSING, MISSING);

    Replayed replayed = run(site(60, BATTERY), stale, DEFAULT, job("a", 2.5, 4, 2, 4));

    assertThat(replayed.runs().get(0).waitSeconds()).isZero();
    assertThat(replayed.staleSlots()).isEqualTo(replayed.slots().count());
  }

  @Test
  void withNoJobsTheBatteryStillRuns() {
    assertThat(run(site(60, BATTERY), SUNNY, DEFAULT).balance().finalKwh())
        .isCloseTo(4, within(1e-9));
  }

  @ParameterizedTest
  @EnumSource
  void noJobIsLateThoughAllRunTwiceAsLongAsExpected(GreenMethod method) {
    Finished[] jobs =
        IntStream.range(0, 5)
            .mapToObj(i -> job("j" + i, i / 10.0, 8, 2.5, 2.5))
            .toArray(Finished[]::new);

    assertThat(run(site(60, BATTERY), SUNNY, method, jobs).late()).isEmpty();
  }

  @Test
  void nothingDecidedDependsOnWhatCameLater() {
    long cut = hour(11);
    List<Finished> log = randomLog();
    Replayed first = costed(log, 1);
    List<Finished> other =
        IntStream.range(0, log.size())
            .mapToObj(i -> first.runs().get(i).end() <= cut ? log.get(i) : atItsLimit(log.get(i)))
            .filter(one -> one.job().submit() <= cut)
            .toList();

    Replayed second = costed(other, 0.1);

    assertThat(startsUntil(cut, second)).isEqualTo(startsUntil(cut, first)).isNotEmpty();
    assertThat(second.balance().chargeKw())
        .startsWith(Arrays.copyOf(first.balance().chargeKw(), 11));
    assertThat(first.runs()).anyMatch(run -> run.waitSeconds() > HOUR);
  }

  @Test
  void aJobLargerThanTheSiteIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run(site(60, BATTERY), SUNNY, DEFAULT, job("a", 0, 9, 1, 1)))
        .withMessageContaining("Job a needs more than the site's 8 processors");
  }

  /** The sun changes by the factor from 11:00 on, and prices from tomorrow, published at noon. */
  private static Replayed costed(List<Finished> log, double later) {
    Feeds feeds =
        new Feeds(
            feed(-72, 30, HOUR, hour -> Skies.sun(hour) * (hour < 11 ? 1 : later)),
            feed(-72, 30, HOUR, hour -> (0.2 + 0.1 * Math.sin(hour)) * (hour < 24 ? 1 : later)),
            MISSING);
    return new GreenReplay(site(60, BATTERY), feeds, Goal.COST, DEFAULT).run(log, NOW, done -> {});
  }

  private static List<Finished> randomLog() {
    Random random = new Random(1);
    return IntStream.range(0, 30)
        .mapToObj(i -> job("j" + i, i / 2.0, 1 + random.nextInt(3), random.nextDouble(0.1, 3), 3))
        .toList();
  }

  private static Finished atItsLimit(Finished one) {
    return new Finished(one.job(), one.job().askedSeconds());
  }

  private static List<String> startsUntil(long cut, Replayed replayed) {
    return replayed.runs().stream()
        .filter(run -> run.start() <= cut)
        .map(run -> run.job().id() + " at " + run.start())
        .toList();
  }

  private static Replayed run(Site site, Feeds feeds, GreenMethod method, Finished... jobs) {
    return new GreenReplay(site, feeds, Goal.GRID, method).run(List.of(jobs), NOW, done -> {});
  }

  private static Site site(int slotMinutes, Battery battery) {
    Duration half = Duration.ofHours(12);
    Servers servers = new Servers(8, 1, 1000, 0, 0, 0, 0);
    return new Site(servers, Duration.ofMinutes(slotMinutes), half, half, 10, battery);
  }

  private static Finished job(String id, double comes, int processors, double hours, double asks) {
    Job job = Job.plain(id, hour(comes), processors, Math.round(asks * HOUR), id, "");
    return new Finished(job, Math.round(hours * HOUR));
  }
}
