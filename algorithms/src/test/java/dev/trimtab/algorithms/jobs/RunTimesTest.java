package dev.trimtab.algorithms.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class RunTimesTest {
  private final Priors priors = new Priors(Map.of("ndvi", 0.191));
  private final RunTimes runTimes = new RunTimes(priors);

  @Test
  void aPriorMovesHalfwayToWhatAJobTook() {
    assertThat(priors.seconds(tiles(100)).orElseThrow()).isCloseTo(19.1, within(1e-9));

    priors.learn(new Finished(tiles(1000), 209));

    assertThat(priors.seconds(tiles(100)).orElseThrow()).isCloseTo(20, within(1e-9));
  }

  @Test
  void aNewUserGetsThePriorOrHalfTheLimit() {
    assertThat(runTimes.seconds(tiles(1000))).isEqualTo(191);
    assertThat(runTimes.seconds(tiles(1_000_000))).isEqualTo(3600);
    assertThat(runTimes.seconds(job("chemistry", 1000))).isEqualTo(500);
  }

  /** (0.2 x 500 + 1 x 140) / 1.2 */
  @Test
  void aUsersOwnJobOutweighsThatAndTeachesNothingOfOthers() {
    runTimes.learn(new Finished(job("chemistry", 1000), 140));

    assertThat(runTimes.seconds(job("chemistry", 1000))).isEqualTo(200);
    assertThat(runTimes.seconds(job("biology", 1000))).isEqualTo(500);
  }

  @Test
  void jobsWithTheSameLimitCountMost() {
    for (int i = 0; i < 30; i++) {
      runTimes.learn(new Finished(job("chemistry", 1000), 900));
      runTimes.learn(new Finished(job("chemistry", 1001), 100));
    }

    assertThat(runTimes.seconds(job("chemistry", 1000))).isBetween(750L, 900L);
    assertThat(runTimes.seconds(job("chemistry", 1001))).isBetween(100L, 250L);
  }

  @Test
  void twiceTheSizeTakesTwiceAsLong() {
    runTimes.learn(new Finished(tiles(1000), 191));

    assertThat(runTimes.seconds(tiles(2000))).isEqualTo(382);
  }

  @Test
  void aRunningJobOfANewUserEndsHalfwayToItsLimit() {
    var started = new Started(job("chemistry", 1000), 0, 1);

    assertThat(runTimes.end(started, 100)).isEqualTo(550);
    assertThat(runTimes.end(started, 600)).isEqualTo(800);
    assertThat(runTimes.end(started, 900)).isEqualTo(950);
    assertThat(runTimes.end(started, 1100)).isEqualTo(1101);
  }

  /** (0.2 x 600 + 1 x 900) / 1.2 */
  @Test
  void pastJobsThatARunningOneHasOutlastedNoLongerCount() {
    runTimes.learn(new Finished(job("chemistry", 1000), 10));
    runTimes.learn(new Finished(job("chemistry", 1000), 900));

    assertThat(runTimes.end(new Started(job("chemistry", 1000), 0, 1), 200)).isEqualTo(850);
  }

  private static Job job(String user, long asked) {
    return Job.plain("job", 0, 1, asked, user, "");
  }

  private static Job tiles(double size) {
    return new Job(
        "job", 0, 1, 3600, "chemistry", "ndvi", size, 0, OptionalLong.empty(), Optional.empty());
  }
}
