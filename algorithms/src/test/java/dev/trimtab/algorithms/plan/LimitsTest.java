package dev.trimtab.algorithms.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static final Instant NOW = Instant.parse("2024-05-01T12:00:00Z");
  private static final LimitPolicy TWO_ACTIONS = new LimitPolicy(2, 0.5, 1, Duration.ofHours(6));

  @Test
  void aFullPlanKeepsTheMostUrgentAndNamesTheRest() {
    Proposal<Integer> plan = limit(List.of(), shrink("a"), shrink("b"), shrink("c"));

    assertThat(plan.actions()).extracting(Action::target).containsExactly("a", "b");
    assertThat(plan.skipped())
        .containsExactly(new Skip("c", "The plan is full at 2 actions. Held back: Why."));
  }

  @Test
  void aCoolDownHoldsShrinkingButNotGrowthAndTakesNoPlaceInThePlan() {
    List<Hold> holds =
        Stream.of("a", "b").map(target -> Hold.coolDown(target, NOW, TWO_ACTIONS)).toList();

    Proposal<Integer> plan = limit(holds, shrink("a"), grow("b"), shrink("c"));

    assertThat(plan.actions()).extracting(Action::target).containsExactly("b", "c");
    assertThat(plan.skipped())
        .containsExactly(
            new Skip(
                "a", "Cooling down after a change, until 2024-05-01T18:00:00Z. Held back: Why."));
  }

  @Test
  void aCoolDownIsOverAtItsEnd() {
    Hold over = Hold.coolDown("a", NOW.minus(TWO_ACTIONS.coolDown()), TWO_ACTIONS);

    assertThat(limit(List.of(over), shrink("a")).actions()).hasSize(1);
  }

  @Test
  void declinedGrowthIsHeldEvenBesideALongerCoolDown() {
    List<Hold> holds =
        List.of(
            Hold.coolDown("a", NOW, TWO_ACTIONS),
            new Hold("a", NOW.plusSeconds(60), "Declined", true));

    assertThat(limit(holds, grow("a")).skipped().get(0).reason()).startsWith("Declined");
  }

  @Test
  void anActionGoesWithItsPrerequisite() {
    Sequencing afterA = new Sequencing(2, List.of("a"), Optional.empty());
    Action<Integer> dependent =
        new Action<>(new Change<>("b", 2, 1), "Why.", List.of(), false, afterA);

    assertThat(limit(List.of(), shrink("a"), dependent).actions()).hasSize(2);
    assertThat(
            limit(List.of(Hold.coolDown("a", NOW, TWO_ACTIONS)), shrink("a"), dependent).actions())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0.5, 1, PT1H, max-actions",
    "1, 50, 1, PT1H, max-shrink",
    "1, NaN, 1, PT1H, max-shrink",
    "1, 0.5, 0, PT1H, max-growth",
    "1, 0.5, 1, PT-1H, cool-down"
  })
  void nonsenseIsRefusedByName(
      int actions, double shrink, double growth, Duration coolDown, String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LimitPolicy(actions, shrink, growth, coolDown))
        .withMessageStartingWith(name);
  }

  @SafeVarargs
  private static Proposal<Integer> limit(List<Hold> holds, Action<Integer>... actions) {
    return new Limits(TWO_ACTIONS, NOW, holds)
        .apply(new Proposal<>(List.of(actions), List.of()), Steps.whole());
  }

  private static Action<Integer> shrink(String target) {
    return new Action<>(new Change<>(target, 2, 1), "Why.", List.of(), false, Sequencing.IN_PLACE);
  }

  private static Action<Integer> grow(String target) {
    return new Action<>(new Change<>(target, 1, 2), "Why.", List.of(), true, Sequencing.IN_PLACE);
  }
}
