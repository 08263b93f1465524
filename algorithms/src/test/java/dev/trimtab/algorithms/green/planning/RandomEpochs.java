package dev.trimtab.algorithms.green.planning;

import static dev.trimtab.algorithms.green.planning.Scene.HOUR;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.jobs.Started;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Epochs of every sort, from a seed: crowded and empty, with and without sun and a battery. */
final class RandomEpochs {
  private final Random random;
  private final long now;
  private final Site site;

  RandomEpochs(long seed) {
    random = new Random(seed);
    now = Scene.NOW + (random.nextBoolean() ? 0 : random.nextInt(86_400));
    int count = 1 + random.nextInt(8);
    site =
        new Site(
            new Servers(
                count,
                1 + random.nextInt(4),
                280,
                150,
                10,
                random.nextInt(count + 1),
                upTo(2) * 300),
            Duration.ofMinutes(random.nextBoolean() ? 60 : 30),
            Duration.ofHours(1 + upTo(11)),
            Duration.ofHours(upTo(12)),
            random.nextInt(3) * count * 0.2,
            random.nextInt(3) == 0
                ? Battery.NONE
                : new Battery(
                    random.nextDouble(0.1, 5), random.nextDouble(0.1, 2), 1 - upTo(3) * 0.1));
  }

  EpochPlan plan(GreenMethod method) {
    Epoch epoch = epoch();
    return EpochPlanning.plan(epoch, outlook(epoch), method);
  }

  private Epoch epoch() {
    List<Waiting> waiting = IntStream.range(0, random.nextInt(25)).mapToObj(this::waiting).toList();
    List<Started> running = new ArrayList<>();
    for (int free = site.servers().processors(); free > 0 && random.nextBoolean(); ) {
      int processors = 1 + random.nextInt(free);
      running.add(new Started(job("running" + free, processors), now - upTo(HOUR), processors));
      free -= processors;
    }
    return new Epoch(
        now,
        site,
        List.of(Goal.values()).get(random.nextInt(Goal.values().length)),
        Scene.freshFeeds(now),
        random.nextDouble() * site.battery().capacityKwh(),
        waiting,
        running,
        List.of(),
        Scene.sizeIsSeconds(),
        new Epoch.Leave(random.nextBoolean(), random.nextInt(4) > 0, random.nextBoolean()));
  }

  private Waiting waiting(int number) {
    Job job = job("job" + number, 1 + random.nextInt(site.servers().processors()));
    long earliest = random.nextInt(5) == 0 ? now + upTo(3 * HOUR) : job.submit();
    return new Waiting(job, earliest, earliest + (random.nextInt(6) == 0 ? 0 : upTo(20 * HOUR)));
  }

  private Job job(String id, int processors) {
    long seconds = 1 + upTo(random.nextBoolean() ? HOUR / 4 : 3 * HOUR);
    Scaling scaling =
        new Scaling(1 + random.nextInt(processors), processors + random.nextInt(9), upTo(4) * 0.1);
    return new Job(
        id,
        now - upTo(HOUR),
        processors,
        seconds + upTo(seconds),
        "",
        Scene.TYPE,
        (double) seconds,
        random.nextInt(2),
        random.nextInt(3) == 0 ? OptionalLong.of(now + upTo(24 * HOUR)) : OptionalLong.empty(),
        random.nextBoolean() ? Optional.of(scaling) : Optional.empty());
  }

  private Outlook outlook(Epoch epoch) {
    long end = now + epoch.site().epoch().plus(site.startWithin()).toSeconds();
    Slots slots = Slots.covering(now, end, site.slot().toSeconds());
    return new Outlook(
        slots,
        values(slots, -1, 1).map(sun -> Math.max(0, sun) * site.solarPeakKw()).toArray(),
        values(slots, -0.1, 0.4).toArray(),
        values(slots, 50, 600).toArray(),
        coming(slots));
  }

  private double[] coming(Slots slots) {
    double most = random.nextInt(3) * site.servers().processors() / 4.0;
    return values(slots, 0, 1).map(share -> share * most).toArray();
  }

  private DoubleStream values(Slots slots, double from, double to) {
    return random.doubles(slots.count(), from, to);
  }

  private long upTo(long most) {
    return random.nextLong(most + 1);
  }
}
