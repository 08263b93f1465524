package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.model.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers a problem's cost by simulated annealing, in lanes that run side by side. */
public final class Search {
  private static final int LANES_FOR_STEPS = 2;
  private static final int REPORTS = 50;

  /** A lane makes so many steps even if setting it up took all its time. */
  private static final double FEWEST_STEPS = 50_000;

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
    for (int report = 1; report <= REPORTS; report++) {
      double share = (double) report / REPORTS;
      lanes.parallelStream().forEach(lane -> lane.runUntil(share, pace));
      if (effort instanceof Effort.Time time) {
        time.progress().accept(share);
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
      double length = (double) time.length().toNanos();
      return steps ->
          Math.min((steps + 1) / FEWEST_STEPS, (time.nanos().getAsLong() - began + 1) / length);
    }
    long count = ((Effort.Steps) effort).count();
    return steps -> (steps + 1.0) / count;
  }
}
