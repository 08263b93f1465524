package dev.trimtab.delegates.kinds.vms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.store.Success;
import dev.trimtab.delegates.kinds.vms.Suspects.Failure;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SuspectsTest {
  private static final Instant NOON = Instant.parse("2027-01-04T12:00:00Z");

  @Test
  void aTargetRestsAfterItsSecondFailureAndTwiceAsLongAfterEachFurtherOne() {
    assertThat(after("b").targets()).isEmpty();
    assertThat(after("b", "b").targets().get("b").until()).isEqualTo("2027-01-04T13:00:00Z");
    assertThat(after("b", "b", "b").targets().get("b").until()).isEqualTo("2027-01-04T14:00:00Z");
    assertThat(after("b".repeat(9).split("", 9)).targets().get("b").until())
        .isEqualTo("2027-01-05T04:00:00Z");
  }

  @Test
  void aSourceIsBlamedOnlyIfSeveralTargetsFailed() {
    assertThat(after("b", "b", "b", "b").sources()).isEmpty();
    assertThat(after("b", "b", "c").sources()).isEmpty();
    assertThat(after("b", "b", "c", "c").sources()).containsOnlyKeys("a");
  }

  @Test
  void onlyALaterSuccessClearsAHost() {
    List<Success> successes =
        List.of(
            new Success("a", "b", NOON.plusSeconds(1)),
            new Success("x", "c", NOON.minusSeconds(1)));

    Suspects suspects = Suspects.of(failures("b", "b", "c", "c"), successes, NOON);

    assertThat(suspects.targets()).containsOnlyKeys("c");
    assertThat(suspects.sources()).isEmpty();
  }

  private static Suspects after(String... targets) {
    return Suspects.of(failures(targets), List.of(), NOON);
  }

  private static List<Failure> failures(String... targets) {
    return Stream.of(targets).map(target -> new Failure("a", target, NOON)).toList();
  }
}
