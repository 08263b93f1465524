package dev.trimtab.algorithms.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private final List<Long> plannedHours = new ArrayList<>();
  private final List<Long> changedHours = new ArrayList<>();
  private final List<Double> progress = new ArrayList<>();

  @Test
  void plansOnTheHourAfterNewSamplesAndKeepsTheCoolDown() {
    Action<Integer> shrink =
        new Action<>(new Change<>("a", 2, 1), "Why.", List.of(), false, Sequencing.IN_PLACE);
    Planner<Instant, Integer> alwaysShrinks =
        (now, limits, budget) ->
            limits.apply(new Proposal<>(List.of(shrink), List.of()), Steps.whole());
    LimitPolicy limits = new LimitPolicy(1, 1, 1, Duration.ofHours(2));

    new Replay(Duration.ofHours(1), limits, Budget.DEFAULT)
        .run(alwaysShrinks, new Recorder(), progress::add);

    assertThat(plannedHours).containsExactly(1L, 2L, 3L, 101L);
    assertThat(changedHours).containsExactly(1L, 3L, 101L);
    assertThat(progress).containsExactly(0.0, 0.25, 0.5, 0.75, 1.0);
  }

  private final class Recorder implements World<Instant, Integer> {
    @Override
    public LongStream events() {
      return LongStream.of(360_000, 0, 3599, 3600, 7300);
    }

    @Override
    public Instant observe(Instant now) {
      plannedHours.add(now.getEpochSecond() / 3600);
      return now;
    }

    @Override
    public void apply(Instant now, Proposal<Integer> proposal) {
      proposal.actions().forEach(action -> changedHours.add(now.getEpochSecond() / 3600));
    }
  }
}
