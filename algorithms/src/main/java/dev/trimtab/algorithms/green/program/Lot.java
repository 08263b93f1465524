package dev.trimtab.algorithms.green.program;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.program.LinearProgram.Solution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Waiting jobs of like length, as one queue in the order of their deadlines. The program decides
 * how many of its processors start when, so its size does not grow with the number of jobs.
 */
final class Lot {
  private static final double LIKE_LENGTHS = Math.log(1.4);
  private static final long SHORTEST = 300;

  private record Likeness(long length, int firstPeriod, int widths, boolean racesDeadline) {}

  /** {@code turn} is when the widest would have to start, to end as this does. */
  private record Start(int period, int width, long turn, int variable) {}

  private final Periods periods;
  private final List<Choice> jobs;
  private final List<Start> starts = new ArrayList<>();

  static List<Lot> of(List<Choice> jobs, Frame frame, Demand demand) {
    return jobs.stream()
        .collect(groupingBy(job -> likeness(job, frame.periods()), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(like -> new Lot(like, frame, demand))
        .toList();
  }

  private Lot(List<Choice> like, Frame frame, Demand demand) {
    this.periods = frame.periods();
    this.jobs = like.stream().sorted(Comparator.comparingLong(Lot::due)).toList();
    double total = jobs.stream().mapToDouble(Lot::size).sum();
    for (int width = 0; width <= jobs.get(0).widest(); width++) {
      addStarts(width, total, demand);
    }
    starts.sort(Comparator.comparingLong(Start::turn));
    double[] most = new double[starts.size()];
    Arrays.fill(most, total);
    Backlog.hold(
        frame.program(), starts.stream().mapToInt(Start::variable).toArray(), dueBy(), most);
  }

  /**
   * Rounds to whole jobs. Each start takes those that cannot wait for the next, and then, the
   * earliest deadline first, those of which at least half fits into what the program gave it.
   */
  void book(Solution solution, Booking[] wishes) {
    List<Choice> left = jobs;
    double given = 0;
    for (int i = 0; i < starts.size(); i++) {
      Start start = starts.get(i);
      double more = solution.value(start.variable());
      given += more;
      List<Choice> later = new ArrayList<>();
      for (Choice job : left) {
        if (due(job) < turnAfter(i) || (more > 0 && size(job) / 2 <= given)) {
          wishes[job.index()] = job.near(periods.start(start.period()), start.width());
          given -= size(job);
        } else {
          later.add(job);
        }
      }
      left = later;
    }
  }

  private long turnAfter(int start) {
    return start + 1 < starts.size() ? starts.get(start + 1).turn() : Long.MAX_VALUE;
  }

  private void addStarts(int width, double total, Demand demand) {
    Work work = new Work();
    double lag = 0;
    for (Choice job : jobs) {
      job.addTo(work, width, 1 / total);
      lag += (due(job) - job.latest(width)) * size(job) / total;
    }
    int first = periods.indexOf(jobs.get(0).window().earliest());
    long last = due(jobs.get(jobs.size() - 1));
    for (int period = first; period < periods.count(); period++) {
      long turn = periods.start(period) + (long) lag;
      if (turn <= last) {
        int variable = demand.start(period, work.from(periods.start(period), periods));
        starts.add(new Start(period, width, turn, variable));
      }
    }
  }

  /** For each start, the processors of the jobs for which the next one is too late. */
  private double[] dueBy() {
    double[] due = new double[starts.size()];
    int next = 0;
    double sum = 0;
    for (int i = 0; i < due.length; i++) {
      while (next < jobs.size() && due(jobs.get(next)) < turnAfter(i)) {
        sum += size(jobs.get(next++));
      }
      due[i] = sum;
    }
    return due;
  }

  private static Likeness likeness(Choice job, Periods periods) {
    long seconds = Math.max(SHORTEST, job.near(0, 0).seconds());
    return new Likeness(
        Math.round(Math.log((double) seconds) / LIKE_LENGTHS),
        periods.indexOf(job.window().earliest()),
        job.widths().size(),
        job.latest(0) < due(job));
  }

  private static long due(Choice job) {
    return job.latest(job.widest());
  }

  private static double size(Choice job) {
    return job.widths().get(0);
  }
}
