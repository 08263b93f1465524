import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.tables.SwfFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;

/**
 * The errors of an epoch's forecasts, each as the sum of absolute errors over the sum of what came.
 * The first argument is a site file with slots of an hour and all three feeds; any others are job
 * logs.
 */
public final class GreenForecasts {
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;
  private static final long MEMORY = Outlooks.MEMORY.toSeconds();

  private static final class Miss {
    private double off;
    private double all;

    void add(double forecast, double truth) {
      off += Math.abs(forecast - truth);
      all += Math.abs(truth);
    }

    @Override
    public String toString() {
      return "%.0f%%".formatted(100 * off / all);
    }
  }

  private record Pair(Outlook forecast, Outlook truth, Outlook dayBefore) {}

  public static void main(String[] args) {
    SiteFile file = SiteFile.read(Path.of(args[0]));
    Site site = file.green().site();
    List<Pair> pairs = pairs(site, file.recorded(Instant.MIN, Instant.MAX).feeds());
    System.out.println("| Feed | Next hour | In 6 h | In 23 h | As the day before | Sum of 24 h |");
    print("Sun", pairs, Outlook::solarKw);
    print("Price", pairs, Outlook::price);
    print("Carbon", pairs, Outlook::carbon);
    System.out.println("| Log | A day's new work | Run times | Times asked for |");
    Arrays.stream(args).skip(1).forEach(log -> printJobs(site, Path.of(log)));
  }

  /** Every seven hours, so that each hour of the day has its turn. */
  private static List<Pair> pairs(Site site, Feeds feeds) {
    List<Pair> pairs = new ArrayList<>();
    RunTimes none = new RunTimes(new Priors(Map.of()));
    long last = feeds.solar().lastTime() - 2 * DAY;
    for (long now = feeds.solar().time(0) + MEMORY; now < last; now += 7 * HOUR) {
      pairs.add(
          new Pair(
              Outlooks.of(epoch(now, site, feeds.knownAt(now), List.of(), none)),
              Outlooks.recorded(site, feeds, new Slots(now, HOUR, 24)),
              Outlooks.recorded(site, feeds, new Slots(now - DAY, HOUR, 24))));
    }
    return pairs;
  }

  private static void print(String name, List<Pair> pairs, Function<Outlook, double[]> feed) {
    int[] leads = {0, 6, 23};
    List<Miss> misses = List.of(new Miss(), new Miss(), new Miss(), new Miss(), new Miss());
    for (Pair pair : pairs) {
      double[] forecast = feed.apply(pair.forecast());
      double[] truth = feed.apply(pair.truth());
      for (int i = 0; i < leads.length; i++) {
        misses.get(i).add(forecast[leads[i]], truth[leads[i]]);
      }
      misses.get(3).add(feed.apply(pair.dayBefore())[23], truth[23]);
      misses.get(4).add(daySum(forecast), daySum(truth));
    }
    System.out.printf("| %s |", name);
    misses.forEach(miss -> System.out.printf(" %s |", miss));
    System.out.println();
  }

  /** Jobs run as they come. Run times are weighted by processors, as energy is. */
  private static void printJobs(Site site, Path log) {
    List<Finished> jobs = SwfFile.read(log).jobs();
    RunTimes runTimes = new RunTimes(new Priors(Map.of()));
    var running = new PriorityQueue<>(Comparator.comparingLong(GreenForecasts::end));
    Deque<Job> arrivals = new ArrayDeque<>();
    Feeds none = new Feeds(Feeds.MISSING, Feeds.MISSING, Feeds.MISSING);
    Miss work = new Miss();
    Miss estimates = new Miss();
    Miss asked = new Miss();
    int next = 0;
    for (long day = 0; next < jobs.size(); day += DAY) {
      while (!arrivals.isEmpty() && arrivals.element().submit() < day - MEMORY) {
        arrivals.remove();
      }
      Outlook outlook = Outlooks.of(epoch(day, site, none, List.copyOf(arrivals), runTimes));
      double hours = 0;
      for (; next < jobs.size() && jobs.get(next).job().submit() < day + DAY; next++) {
        Finished one = jobs.get(next);
        Job job = one.job();
        while (!running.isEmpty() && end(running.element()) <= job.submit()) {
          runTimes.learn(running.remove());
        }
        double width = job.processors();
        estimates.add(width * runTimes.seconds(job), width * one.runSeconds());
        asked.add(width * job.askedSeconds(), width * one.runSeconds());
        hours += width * (Math.min(end(one), day + DAY) - job.submit()) / HOUR;
        running.add(one);
        arrivals.add(job);
      }
      if (day >= MEMORY) {
        work.add(daySum(outlook.smallJobs()), hours);
      }
    }
    System.out.printf("| %s | %s | %s | %s |%n", log.getFileName(), work, estimates, asked);
  }

  private static Epoch epoch(long now, Site site, Feeds feeds, List<Job> past, RunTimes runTimes) {
    return new Epoch(
        now, site, Goal.GRID, feeds, 0, List.of(), List.of(), past, runTimes, Epoch.Leave.ALL);
  }

  private static long end(Finished one) {
    return one.job().submit() + one.runSeconds();
  }

  private static double daySum(double[] hourly) {
    return Arrays.stream(hourly, 0, 24).sum();
  }
}
