package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.model.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers a problem's cost by simulated annealing, in lanes that run side by side. */
public final class Search {
  private static final int LANES_FOR_STEPS = 2;
  private static final int ROUNDS = 20;
  private static final double FOLLOW = 0;

  private Search() {}

  /** Returns a host for each container. It is never worse than the start. */
  public static int[] run(Problem problem, int[] start, Effort effort) {
    Pace pace = pace(effort);
    Terrain terrain = new Terrain(problem, start);
    if (terrain.movable.length == 0) {
      return start.clone();
    }
    Kinship kin = new Kinship(terrain);
    int count =
        effort instanceof Effort.Time
            ? Runtime.getRuntime().availableProcessors()
            : LANES_FOR_STEPS;
    List<Lane> lanes =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(lane -> new Lane(terrain, kin, effort.seed() << 16 | lane))
            .toList();
    for (int round = 1; round <= ROUNDS; round++) {
      double end = (double) round / ROUNDS;
      lanes.parallelStream().forEach(lane -> lane.runUntil(end, pace));
      if (end < FOLLOW) {
        Lane leader = lanes.stream().min(Comparator.comparingDouble(Lane::cost)).orElseThrow();
        lanes.stream().filter(lane -> lane != leader).forEach(lane -> lane.follow(leader));
      }
      if (effort instanceof Effort.Time time) {
        time.progress().accept(end);
      }
    }
    return lanes.stream()
        .min(Comparator.comparingDouble(Lane::bestCost))
        .orElseThrow()
        .best()
        .clone();
  }

  private static Pace pace(Effort effort) {
    if (effort instanceof Effort.Time time) {
      long began = time.nanos().getAsLong();
      return steps -> (time.nanos().getAsLong() - began + 1.0) / time.length().toNanos();
    }
    return steps -> (steps + 1.0) / ((Effort.Steps) effort).count();
  }
}
