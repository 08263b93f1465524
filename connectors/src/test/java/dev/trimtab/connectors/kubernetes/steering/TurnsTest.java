package dev.trimtab.connectors.kubernetes.steering;

import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TurnsTest {
  /** A host's first letter is its zone. */
  private static final List<String> HOSTS = List.of("a1", "a1", "a2", "b1", "b2", "b2");

  @Test
  void underASpreadZonesAlternateAndNoHostComesTwiceInATurn() {
    assertThat(next("DoNotSchedule", Set.of())).containsExactly(0, 3, 2, 4);
    assertThat(next("DoNotSchedule", Set.of(0, 3, 2, 4))).containsExactly(1, 5);
  }

  @Test
  void theZoneThatIsBehindGoesFirst() {
    assertThat(next("DoNotSchedule", Set.of(0))).startsWith(3);
  }

  @Test
  void aSpreadThatIsOnlyAWishHoldsNoPodBack() {
    assertThat(next("ScheduleAnyway", Set.of(1))).containsExactly(0, 2, 3, 4, 5);
  }

  private static List<Integer> next(String otherwise, Set<Integer> sent) {
    return Turns.next(
        json(
            "{topologySpreadConstraints: [{maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable:"
                + " '%s'}]}",
            otherwise),
        HOSTS,
        sent,
        host -> Map.of("zone", host.substring(0, 1)));
  }
}
