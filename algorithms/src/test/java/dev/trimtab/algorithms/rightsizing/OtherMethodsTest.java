package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Loads.DAY;
import static dev.trimtab.algorithms.rightsizing.Loads.HOUR;
import static dev.trimtab.algorithms.rightsizing.Loads.START;
import static dev.trimtab.algorithms.rightsizing.Loads.advice;
import static dev.trimtab.algorithms.rightsizing.Loads.mib;
import static dev.trimtab.algorithms.rightsizing.Loads.plan;
import static dev.trimtab.algorithms.rightsizing.Loads.replica;
import static dev.trimtab.algorithms.rightsizing.Loads.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Skip;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are worked out from each method's published formulas. */
class OtherMethodsTest {
  private static final SizingPolicy VPA = SizingPolicy.DEFAULT.withMethod(Method.VPA);
  private static final SizingPolicy KRR = SizingPolicy.DEFAULT.withMethod(Method.KRR);

  @ParameterizedTest
  @CsvSource({
    "0, 100, 25, 262144000",
    "0.1, 500, 126, 628694953",
    "0.5, 600, 587, 764046746",
    "1, 1024, 1168, 1238659775"
  })
  void vpaTargets(double cores, double mebibytes, long millicores, long bytes) {
    assertThat(advised(VPA, replica(t -> cores, t -> mebibytes)))
        .isEqualTo(new Resources(millicores, bytes));
  }

  @ParameterizedTest
  @CsvSource({
    "12, 60, 1163, 3504",
    "24, 60, 1165, 2336",
    "192, 60, 1167, 1314",
    "24, 15, 1165, 2336"
  })
  void vpaBoundsNarrowWithHistory(long hours, long period, long lower, long upper) {
    VpaRecommender recommender = new VpaRecommender(START.getEpochSecond());
    recommender.read(List.of(replica(0, hours * HOUR + 1, period, t -> 1, t -> 1)));

    assertThat(recommender.estimate(Resource.CPU))
        .extracting(Estimate::least, Estimate::most)
        .containsExactly(lower, upper);
  }

  @Test
  void vpaPoolsItsReplicas() {
    Usage[] replicas = new Usage[20];
    Arrays.setAll(replicas, i -> replica(t -> i == 0 ? 8 : 1, t -> 500));

    assertThat(advised(VPA, replicas).millicores()).isEqualTo(1168);
  }

  @Test
  void vpaForgetsByHalfEachDayHoweverLongItRuns() {
    // The old load keeps a tenth of the weight for log2(10) = 3.3 days.
    assertThat(vpaTargetAfterADrop(3 * DAY)).isEqualTo(1168);
    assertThat(vpaTargetAfterADrop(4 * DAY)).isEqualTo(587);
  }

  @ParameterizedTest
  @CsvSource({
    "24, 1160, 600, true",
    "24, 1200, 600, false",
    "24, 1243, 632, true",
    "24, 1243, 600, false",
    "11, 1400, 600, false",
    "11, 4000, 600, true",
    "11, 0, 600, true"
  })
  void vpaUpdatesOutsideItsBoundsOrOnATenPercentDriftAfterTwelveHours(
      long hours, long millicores, long mebibytes, boolean updates) {
    Workload workload =
        workload(
            "a",
            new Resources(millicores, mib(mebibytes)),
            replica(0, hours * HOUR, 60, t -> 1, t -> 500));

    assertThat(plan(VPA, LimitPolicy.NONE, List.of(), workload).actions()).hasSize(updates ? 1 : 0);
  }

  @Test
  void krrTakesTheWorstReplicasPercentileAndPeak() {
    Usage ramp = replica(0, 6000, 60, t -> (t / 60.0 + 1) / 1000, t -> t == 600 ? 500 : 10);
    Usage idle = replica(0, 6000, 60, t -> 0, t -> 1);

    assertThat(advised(KRR, ramp, idle)).isEqualTo(new Resources(96, mib(575)));
    assertThat(advised(KRR, idle)).isEqualTo(new Resources(10, mib(100)));
    assertThat(advised(KRR, replica(t -> 1, t -> 1)).millicores()).isEqualTo(1000);
  }

  @Test
  void krrNeedsAHundredSamples() {
    Workload workload = workload("a", Resources.NONE, replica(0, 99 * 60, 60, t -> 1, t -> 1));

    assertThat(plan(KRR, LimitPolicy.NONE, List.of(), workload).skipped())
        .containsExactly(new Skip("a", "Too little history: it has 99 samples and KRR needs 100."));
  }

  @ParameterizedTest
  @CsvSource({"2, 3, 4, 10, 10.25", "2, 2, 2, 10, 2", "4, 2, 2, 10, 6", "0, 1, 1, 10, 10"})
  void equation12(double load, double next, double afterNext, double fromHistory, double expected) {
    assertThat(PaperRule.equation12(load, next, afterNext, fromHistory)).isEqualTo(expected);
  }

  @Test
  void thePapersMethodRunsOnlyInReplays() {
    SizingPolicy paper = SizingPolicy.DEFAULT.withMethod(Method.PAPER);
    List<Workload> flat = List.of(workload("a", Resources.NONE, replica(t -> 1, t -> 500)));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> new RightSizer(paper, Prices.NONE))
        .withMessageContaining("only in replays");
    assertThat(
            new SizingReplay(paper, LimitPolicy.DEFAULT, Prices.NONE)
                .run(flat, Budget.DEFAULT, done -> {})
                .changes())
        .extracting(RequestChange::requests)
        .containsExactly(new Resources(1000, mib(500)));
  }

  private static long vpaTargetAfterADrop(long since) {
    long drop = 1100 * DAY;
    VpaRecommender recommender = new VpaRecommender(START.getEpochSecond());
    recommender.read(List.of(replica(0, drop + since, HOUR, t -> t < drop ? 1 : 0.5, t -> 1)));
    return recommender.estimate(Resource.CPU).target();
  }

  private static Resources advised(SizingPolicy policy, Usage... replicas) {
    return advice(policy, workload("a", Resources.NONE, replicas)).advised();
  }
}
