import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.EpochPlanning;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Times one epoch's plan for 1,000 to 100,000 waiting jobs, on a cluster that they would fill for
 * half a day, and on one that is ten times too small. Arguments: the methods, or none for all.
 */
public final class GreenPlanning {
  private static final long NOW = Instant.parse("2024-06-03T00:00:00Z").getEpochSecond();
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;

  public static void main(String[] args) {
    System.out.println("| Method | Jobs | Days of work | Late | Grid saved | Seconds |");
    for (GreenMethod method : GreenMethod.values()) {
      if (args.length == 0 || List.of(args).contains(method.label())) {
        EpochPlanning.plan(epoch(3000, 0.5), method);
        for (double days : new double[] {0.5, 5}) {
          time(method, 1_000, days);
          time(method, 10_000, days);
          time(method, 100_000, days);
        }
      }
    }
  }

  private static void time(GreenMethod method, int jobs, double days) {
    Epoch epoch = epoch(jobs, days);
    long start = System.nanoTime();
    EpochPlan plan = EpochPlanning.plan(epoch, method);
    System.out.printf(
        "| %s | %,d | %.1f | %,d | %.0f%% | %.2f |%n",
        method,
        jobs,
        days,
        plan.late().size(),
        100 * (1 - plan.balance().split().gridKwh() / plan.atOnceBalance().split().gridKwh()),
        (System.nanoTime() - start) / 1e9);
  }

  private static Epoch epoch(int jobs, double days) {
    Random random = new Random(1);
    List<Waiting> waiting = IntStream.range(0, jobs).mapToObj(i -> waiting(i, random)).toList();
    double work =
        waiting.stream()
            .mapToDouble(one -> one.job().processors() * one.job().askedSeconds() / 2.0)
            .sum();
    int count = (int) Math.ceil(work / (days * DAY) / 8);
    double peakKw = count * 0.28;
    Duration day = Duration.ofDays(1);
    Site site =
        new Site(
            new Servers(count, 8, 280, 150, 10, 1, 120),
            Duration.ofMinutes(15),
            day,
            day,
            peakKw,
            new Battery(peakKw, peakKw / 2, 0.85));
    long[] hours = LongStream.range(-7 * 24, 0).map(hour -> NOW + hour * HOUR).toArray();
    double[] sun =
        Arrays.stream(hours)
            .mapToDouble(time -> Math.max(0, -Math.cos(2 * Math.PI * (time % DAY) / DAY)))
            .toArray();
    return new Epoch(
        NOW,
        site,
        Goal.GRID,
        new Feeds(Series.of(hours, sun), Feeds.MISSING, Feeds.MISSING),
        0,
        waiting,
        List.of(),
        List.of(),
        new RunTimes(new Priors(Map.of())),
        Epoch.Leave.ALL);
  }

  /** Limits are from 2 minutes to 8 hours. A third of the jobs can scale, and have a deadline. */
  private static Waiting waiting(int number, Random random) {
    int processors = 1 << random.nextInt(6);
    long limit = Math.round(120 * Math.pow(240, random.nextDouble()));
    long latest = NOW + random.nextLong(6 * HOUR, DAY);
    boolean scales = number % 3 == 0;
    Job job =
        new Job(
            "job" + number,
            NOW - random.nextInt(3600),
            processors,
            limit,
            "",
            "",
            1,
            0,
            scales ? OptionalLong.of(latest + limit) : OptionalLong.empty(),
            scales ? Optional.of(new Scaling(1, 2 * processors, 0.02)) : Optional.empty());
    return new Waiting(job, job.submit(), latest);
  }
}
