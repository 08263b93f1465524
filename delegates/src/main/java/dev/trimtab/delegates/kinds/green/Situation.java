package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.forecast.Outlooks;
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
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.energy.EnergyFeed;
import dev.trimtab.connectors.store.JobHistory;
import dev.trimtab.connectors.store.SeenJob;
import dev.trimtab.delegates.kinds.jobs.Estimates;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of a cluster when an epoch is planned or replanned.
 *
 * @param batteryKwh empty if the level cannot be read; the plan then does without the battery
 * @param problems a sentence for each feed, or the battery, that could not be read
 */
record Situation(
    GreenCluster cluster,
    Sight sight,
    Feeds feeds,
    Optional<Double> batteryKwh,
    List<Job> arrivals,
    RunTimes runTimes,
    List<String> problems) {
  /** Of the batch system's own jobs. More would cost time, and teach little. */
  private static final int MOST_REMEMBERED = 50_000;

  static Situation of(GreenCluster cluster, Sight sight) {
    EnergyFeed.Supply supply = cluster.green().feed().read(Instant.ofEpochSecond(sight.now()));
    List<String> problems = new ArrayList<>(supply.problems());
    Optional<Double> level = new SetPoints(cluster).level(problems::add);

    long since = sight.now() - Outlooks.MEMORY.toSeconds();
    JobHistory own = cluster.store().jobHistory(cluster.name());
    RunTimes runTimes = new Estimates(cluster.batch(), cluster.store()).runTimes();
    List<Job> arrivals = new ArrayList<>();
    own.arrivals(Instant.ofEpochSecond(since)).forEach(job -> arrivals.add(job.job()));
    List<SeenJob> past = new ArrayList<>(cluster.sightings().endedSince(since, MOST_REMEMBERED));
    Collections.reverse(past);
    for (SeenJob job : past) {
      if (!Targets.isQueued(job.target()) && job.startedAt().isPresent()) {
        arrivals.add(job.job());
        if (job.succeeded()) {
          long ran = job.endedAt().orElseThrow() - job.startedAt().orElseThrow();
          runTimes.learn(new Finished(job.job(), Math.max(1, ran)));
        }
      }
    }
    sight.pending().forEach(job -> arrivals.add(job.job()));
    sight.running().forEach(job -> arrivals.add(job.job()));
    arrivals.sort(Comparator.comparingLong(Job::submit));
    return new Situation(cluster, sight, supply.feeds(), level, arrivals, runTimes, problems);
  }

  /** What the permits leave out is planned as it would go by itself. */
  EpochPlan plan(Goal goal, GreenMethod method, Permits permits) {
    Epoch.Leave leave = permits.at(sight.now());
    return EpochPlanning.plan(
        new Epoch(
            sight.now(),
            site(permits),
            goal,
            feeds,
            batteryKwh.orElse(0.0),
            sight.ready().stream().map(job -> waiting(job, permits)).toList(),
            sight.running(),
            arrivals,
            runTimes,
            leave),
        method);
  }

  /** The site as far as its nodes are up and may sleep, and its battery can be read. */
  Site site(Permits permits) {
    Site site = cluster.site();
    Servers all = site.servers();
    List<BatchNode> up =
        sight.nodes().stream().filter(node -> node.state() != BatchNode.State.UNAVAILABLE).toList();
    int count = Math.max(1, all.count() - (sight.nodes().size() - up.size()));
    int maySleep = (int) up.stream().filter(permits::letSleep).count();
    return new Site(
        new Servers(
            count,
            all.processorsEach(),
            all.busyWatts(),
            all.idleWatts(),
            all.sleepWatts(),
            Math.min(count, Math.max(all.alwaysOn(), count - maySleep)),
            all.wakeSeconds()),
        site.slot(),
        site.epoch(),
        site.startWithin(),
        site.solarPeakKw(),
        batteryKwh.isPresent() ? site.battery() : Battery.NONE);
  }

  private static Waiting waiting(Pending job, Permits permits) {
    return permits
        .latestStart(job)
        .map(latest -> new Waiting(job.job(), job.earliest(), latest))
        .orElseGet(() -> new Waiting(Targets.rigid(job.job()), job.earliest(), job.earliest()));
  }
}
