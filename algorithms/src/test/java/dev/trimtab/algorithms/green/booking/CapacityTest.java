package dev.trimtab.algorithms.green.booking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.planning.Scene;
import dev.trimtab.algorithms.jobs.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CapacityTest {
  private static final Job JOB = Scene.job("a", 1, 1);
  private static final int PROCESSORS = 5;

  @Property(tries = 100, seed = "1")
  void findsWhatTryingEverySecondFinds(@ForAll long seed) {
    Random random = new Random(seed);
    Capacity capacity = new Capacity(0, PROCESSORS);
    int[] taken = new int[1000];
    for (int i = 0; i < 20; i++) {
      Booking wish =
          new Booking(
              JOB, random.nextInt(150), 1 + random.nextInt(PROCESSORS), 1 + random.nextInt(30));
      List<Booking> fitting =
          IntStream.range(0, 800)
              .filter(
                  start ->
                      Arrays.stream(taken, start, start + (int) wish.seconds())
                          .allMatch(others -> others + wish.processors() <= PROCESSORS))
              .mapToObj(wish::at)
              .toList();
      Booking first =
          fitting.stream().filter(one -> one.start() >= wish.start()).findFirst().orElseThrow();

      assertThat(capacity.earliest(wish)).isEqualTo(first);
      assertThat(capacity.fits(wish)).isEqualTo(first.equals(wish));
      assertThat(capacity.latest(wish, 0))
          .isEqualTo(
              fitting.stream().filter(one -> one.start() <= wish.start()).reduce((a, b) -> b));

      capacity.take(first);
      if (random.nextInt(4) == 0) {
        capacity.release(first);
      } else {
        IntStream.range((int) first.start(), (int) first.end())
            .forEach(time -> taken[time] += first.processors());
      }
    }
  }

  @Test
  void aJobThatFitsNoneOfManyGapsGoesToTheEnd() {
    Capacity capacity = new Capacity(0, 1);
    LongStream.range(0, 500).forEach(i -> capacity.take(new Booking(JOB, 2 * i, 1, 1)));

    assertThat(capacity.earliest(new Booking(JOB, 0, 1, 2)).start()).isEqualTo(999);
  }
}
