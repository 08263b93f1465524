package dev.trimtab.algorithms.forecast.grouping;

import static java.util.Comparator.comparingDouble;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;

/** A bounded sample of the groups' history, searched for moments like a young load's present. */
final class Precedents {
  private static final int MOST_LOADS = 200;
  private static final int MOST_SAMPLES = 24_000;

  /** A forecast rests on the nearest twentieth of the moments, and on at most a hundred. */
  private static final int MOMENTS_FOR_EACH_NEAR = 20;

  private static final int MOST_NEAR = 100;

  /** A load that is 10% off counts against a moment as much as a shape that is 2% off. */
  private static final double LEVEL_WEIGHT = 0.2;

  /** So does wholly other metadata. */
  private static final double STRANGENESS = 0.02;

  /** By the median alone, moments that disagree would move a load that stands still. */
  private static final double MAJORITY = 0.6;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Stretch(List<Tag> tags, double[] levels) {}

  private record Moment(Stretch stretch, int index, double distance) {
    double rise(int steps) {
      double[] levels = stretch.levels();
      return levels[Math.min(index + steps, levels.length - 1)] - levels[index];
    }
  }

  private final Groups groups;
  private final List<Stretch> stretches;
  private final List<OptionalInt> groupOfStretch;

  private Precedents(Groups groups, List<Stretch> stretches) {
    this.groups = groups;
    this.stretches = stretches;
    this.groupOfStretch = stretches.stream().map(one -> groups.place(one.tags())).toList();
  }

  /** Keeps the newest samples of loads chosen at random. */
  static Precedents of(List<Load> past, Groups groups, long seed) {
    List<Load> loads = new ArrayList<>(past);
    loads.removeIf(load -> load.values().size() < 2);
    Collections.shuffle(loads, new Random(seed));
    int count = Math.min(MOST_LOADS, loads.size());
    return new Precedents(
        groups,
        loads.stream()
            .limit(count)
            .map(load -> new Stretch(Tag.of(load.metadata()), levels(load, MOST_SAMPLES / count)))
            .toList());
  }

  static Precedents restore(Weights weights, Groups groups) {
    return new Precedents(
        groups,
        IntStream.iterate(0, i -> weights.has("load" + i), i -> i + 1)
            .mapToObj(i -> weights.part("load" + i))
            .map(part -> new Stretch(Tag.restore(part), part.array("levels")))
            .toList());
  }

  Weights weights() {
    Weights all = Weights.NONE;
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      all = all.with("load" + i, Tag.weights(stretch.tags()).with("levels", stretch.levels()));
    }
    return all;
  }

  /** The last value, moved as far as the load moved after most of the similar moments. */
  double[] forecast(Load young, int steps) {
    List<Moment> moments = nearest(levels(young, young.values().size()), Tag.of(young.metadata()));
    double last = young.values().value(young.values().size() - 1);
    double[] forecast = new double[steps];
    for (int step = 0; step < steps; step++) {
      int ahead = step + 1;
      double[] rises =
          moments.stream().mapToDouble(moment -> moment.rise(ahead)).sorted().toArray();
      forecast[step] = Level.moved(last, agreed(rises));
    }
    return forecast;
  }

  /** The largest rise or fall that a majority reached, or else zero. */
  private static double agreed(double[] sorted) {
    if (sorted.length == 0) {
      return 0;
    }
    int outvoted = (int) ((1 - MAJORITY) * (sorted.length - 1));
    return Math.max(sorted[outvoted], Math.min(0, sorted[sorted.length - 1 - outvoted]));
  }

  private List<Moment> nearest(double[] own, List<Tag> tags) {
    PriorityQueue<Moment> nearest = new PriorityQueue<>(comparingDouble(one -> -one.distance()));
    double worst = Double.POSITIVE_INFINITY;
    List<Stretch> history = historyOf(groups.place(tags));
    int moments = history.stream().mapToInt(stretch -> stretch.levels().length).sum();
    int wanted = Math.min(MOST_NEAR, 1 + moments / MOMENTS_FOR_EACH_NEAR);
    for (Stretch stretch : history) {
      long unshared = tags.stream().filter(tag -> !stretch.tags().contains(tag)).count();
      double strangeness = STRANGENESS * unshared / Math.max(1, tags.size());
      for (int index = own.length - 1; index < stretch.levels().length - 1; index++) {
        double distance = strangeness + distance(own, stretch.levels(), index);
        if (distance < worst) {
          nearest.add(new Moment(stretch, index, distance));
          if (nearest.size() > wanted) {
            worst = nearest.remove().distance();
          }
        }
      }
    }
    return List.copyOf(nearest);
  }

  /** Work with no group, or whose group kept no history, draws on all of it. */
  private List<Stretch> historyOf(OptionalInt group) {
    if (group.isEmpty() || !groupOfStretch.contains(group)) {
      return stretches;
    }
    return IntStream.range(0, stretches.size())
        .filter(i -> groupOfStretch.get(i).equals(group))
        .mapToObj(stretches::get)
        .toList();
  }

  /** From the levels that end at the index: mostly in their shape, and a little in their height. */
  private static double distance(double[] own, double[] levels, int index) {
    int last = own.length - 1;
    double offset = own[last] - levels[index];
    double misfit = 0;
    for (int age = 1; age <= last; age++) {
      misfit += Math.abs(own[last - age] - levels[index - age] - offset);
    }
    return misfit / Math.max(1, last) + LEVEL_WEIGHT * Math.abs(offset);
  }

  private static double[] levels(Load load, int newest) {
    return Arrays.stream(load.values().last(newest).values()).map(Level::of).toArray();
  }
}
