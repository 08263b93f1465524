package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** The jobs yet to come: as many at each hour of the day as came on a usual day before. */
public final class Arrivals {
  private static final long HOUR = 3600;
  private static final long DAY = 86_400;
  private static final int FEWEST_DAYS = 3;
  private static final long[] LONGEST = {2 * HOUR, 8 * HOUR, Long.MAX_VALUE};

  /**
   * Jobs of about one length.
   *
   * @param byHour the processors that they ask for in each hour of a day, in UTC
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Stream(long seconds, double[] byHour) {
    /** The processors that those arriving between two times ask for. */
    public double processors(long from, long to) {
      double sum = 0;
      for (long hour = Math.floorDiv(from, HOUR); hour * HOUR < to; hour++) {
        long shared = Math.min(to, (hour + 1) * HOUR) - Math.max(from, hour * HOUR);
        sum += byHour[Math.floorMod(hour, 24)] * shared / HOUR;
      }
      return sum;
    }
  }

  /** Jobs that get the same estimate, which is slow to make for weeks of them. */
  private record Kind(String user, String type, int processors, long askedSeconds, double size) {
    static Kind of(Job job) {
      return new Kind(job.user(), job.type(), job.processors(), job.askedSeconds(), job.size());
    }
  }

  private Arrivals() {}

  public static List<Stream> of(Epoch epoch) {
    long since = epoch.now() - Outlooks.MEMORY.toSeconds();
    List<Job> past = epoch.arrivals().stream().filter(job -> job.submit() >= since).toList();
    if (past.isEmpty()) {
      return List.of();
    }
    double[][] work = new double[LONGEST.length][24];
    double[] byDay = new double[(int) ((epoch.now() - past.get(0).submit()) / DAY) + 1];
    double[] processors = new double[LONGEST.length];
    Map<Kind, Long> estimates = new HashMap<>();
    for (Job job : past) {
      long seconds = estimates.computeIfAbsent(Kind.of(job), any -> epoch.runTimes().seconds(job));
      int length = 0;
      while (seconds > LONGEST[length]) {
        length++;
      }
      work[length][hourOf(job.submit())] += (double) seconds * job.processors();
      processors[length] += job.processors();
      int daysAgo =
          (int) Math.max(0, Math.min(byDay.length - 1, (epoch.now() - job.submit()) / DAY));
      byDay[daysAgo] += (double) seconds * job.processors();
    }
    double[] watched = timesWatched(past.get(0).submit(), epoch.now());
    double usual = usualShare(byDay);
    List<Stream> streams = new ArrayList<>();
    for (int length = 0; length < LONGEST.length; length++) {
      if (processors[length] > 0) {
        long seconds = Math.round(Arrays.stream(work[length]).sum() / processors[length]);
        streams.add(new Stream(seconds, rates(work[length], watched, usual / seconds)));
      }
    }
    return streams;
  }

  /** The mean processors that they would keep busy in each slot, if each started as it came. */
  static double[] busyAtOnce(List<Stream> streams, Slots slots) {
    double[] busy = new double[slots.count()];
    for (Stream stream : streams) {
      for (int slot = 0; slot < busy.length; slot++) {
        long middle = (slots.start(slot) + slots.end(slot)) / 2;
        busy[slot] += stream.processors(Math.max(slots.from(), middle - stream.seconds()), middle);
      }
    }
    return busy;
  }

  /** The median day over the mean one, as a rare burst says little of tomorrow. */
  private static double usualShare(double[] byDay) {
    double[] whole = Arrays.copyOf(byDay, byDay.length - 1);
    double mean = StatUtils.mean(whole);
    return whole.length < FEWEST_DAYS || mean == 0
        ? 1
        : Math.min(1, StatUtils.percentile(whole, 50) / mean);
  }

  /** How often each hour of the day has passed. The jobs of one moment count as those of a day. */
  private static double[] timesWatched(long from, long now) {
    double[] times = new double[24];
    for (long hour = Math.min(from, now - DAY); hour < now; hour += HOUR) {
      times[hourOf(hour)]++;
    }
    return times;
  }

  /** Each hour is blended with those beside it, as a few weeks give a ragged day. */
  private static double[] rates(double[] work, double[] watched, double scale) {
    double[] rates = new double[24];
    for (int hour = 0; hour < 24; hour++) {
      for (int apart = -2; apart <= 2; apart++) {
        int other = Math.floorMod(hour + apart, 24);
        rates[hour] += (3 - Math.abs(apart)) / 9.0 * work[other] / watched[other] * scale;
      }
    }
    return rates;
  }

  private static int hourOf(long time) {
    return Math.floorMod(Math.floorDiv(time, HOUR), 24);
  }
}
