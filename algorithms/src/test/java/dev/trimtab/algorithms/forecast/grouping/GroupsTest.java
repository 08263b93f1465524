package dev.trimtab.algorithms.forecast.grouping;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Twenty segments in groups of 10, 9 and 1, so a run needs two. */
class GroupsTest {
  private static final Groups GROUPS =
      Groups.count(
          Stream.of(
                  nCopies(8, segment("W3", "C")),
                  nCopies(2, segment("W43", "C")),
                  nCopies(5, segment("W43", "K")),
                  nCopies(3, segment("W43", "C")),
                  nCopies(1, segment("W3", "C")),
                  nCopies(1, segment("W3", "K")))
              .flatMap(List::stream)
              .toList(),
          IntStream.range(0, 20).map(i -> i < 10 ? 0 : i < 19 ? 1 : 2).toArray(),
          3);

  /** Runs of OBJECT: 8, 2 and 8. Runs of BAND: 10, 5 and 4. A lone segment is only just 5%. */
  @Test
  void agreementIsTheShareOfSegmentsInRuns() {
    assertThat(GROUPS.agreement()).isEqualTo(37 / 20.0);
  }

  /**
   * With the newcomer, each key has 11 of the first group's 22 in runs: (8 + 10) x 1.5². Both tags
   * are rarer in the second group than overall. In the third, W3 becomes the only run: 1 x 2².
   */
  @Test
  void fitWeighsSharedTagsByTheirKeysRuns() {
    assertThat(fits(tags("W3", "C"))).containsExactly(40.5, 0, 4);
  }

  /** C alone speaks for the first group, and W43 for the second, where OBJECT has 9 of 19. */
  @Test
  void theBestFitWinsWhereTagsDisagree() {
    double[] expected = {10 * 1.5 * 1.5, 8 * Math.pow(1 + 9 / 19.0, 2), 0};

    assertThat(fits(tags("W43", "C"))).containsExactly(expected, within(1e-12));
    assertThat(GROUPS.place(tags("W43", "C"))).hasValue(0);
    assertThat(GROUPS.place(tags("W43", "L"))).hasValue(1);
  }

  @Test
  void unknownWorkHasNoGroup() {
    assertThat(GROUPS.place(tags("M31", "L"))).isEmpty();
    assertThat(GROUPS.place(List.of())).isEmpty();
  }

  private static double[] fits(List<Tag> tags) {
    return IntStream.range(0, 3).mapToDouble(group -> GROUPS.fit(group, tags)).toArray();
  }

  private static List<Tag> tags(String object, String band) {
    return Tag.of(segment(object, band).metadata());
  }

  private static Segment segment(String object, String band) {
    return new Segment(1, 1, Map.of("OBJECT", object, "BAND", band));
  }
}
