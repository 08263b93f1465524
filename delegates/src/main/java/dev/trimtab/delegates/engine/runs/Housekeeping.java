package dev.trimtab.delegates.engine.runs;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.kubernetes.MetricsSampler;
import dev.trimtab.connectors.search.ProjectIndex;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.notices.Couriers;
import dev.trimtab.delegates.engine.projects.ProjectUpkeep;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.engine.steps.JobLocks;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import dev.trimtab.delegates.kinds.jobs.ClusterDispatcher;
import dev.trimtab.delegates.kinds.shares.ShareKeeper;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.notices.Courier;
import dev.trimtab.delegates.loop.notices.NoticePolicy;
import dev.trimtab.delegates.loop.planning.Planning;
import dev.trimtab.delegates.loop.upkeep.Aftercare;
import dev.trimtab.delegates.loop.upkeep.Retention;
import dev.trimtab.delegates.loop.upkeep.Schedule;
import dev.trimtab.delegates.loop.upkeep.Schedules;
import dev.trimtab.delegates.loop.upkeep.Starter;
import dev.trimtab.delegates.models.Training;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.PowerCollector;
import dev.trimtab.delegates.watching.Watcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.camunda.bpm.engine.RuntimeService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Everything that happens with no process to drive it. Any node may do any of it. */
public final class Housekeeping implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
  private static final Duration CLOCK_TICK = Duration.ofMillis(250);

  private static final Duration OUTBOX_POLL = Duration.ofMillis(500);
  private static final Duration POWER_POLL = Duration.ofMillis(500);
  private static final Duration ARRIVAL_POLL = Duration.ofMillis(200);
  private static final int SLOW_POLLS_PER_SWEEP = 10;

  private record Chore(Duration period, Runnable work) {}

  private final Loop loop;
  private final RunBoard runs;
  private final Training training;
  private final EpochRuns epochs;
  private final ShareKeeper shares;
  private final List<Courier> couriers;
  private final List<Watcher> watchers;
  private final List<MetricsSampler> samplers;
  private final List<PowerCollector> collectors;
  private final List<ClusterDispatcher> dispatchers;
  private final ProjectUpkeep projects;
  private final ProjectIndex index;
  private final Retention retention;
  private final JobLocks locks;
  private final SimulatedClocks clocks;
  private final List<Schedule> schedules;
  private final Starter starter;
  private final Aftercare aftercare;
  private final boolean runsJobs;
  private @Nullable ScheduledExecutorService threads;

  Housekeeping(
      Loops loops,
      RunBoard runs,
      JobLocks locks,
      Clusters clusters,
      Fleets fleets,
      TrimtabSettings settings,
      Training training,
      EpochRuns epochs,
      ShareKeeper shares,
      JobDispatchers dispatchers,
      Couriers couriers,
      FolderWatches watches,
      ProjectUpkeep projects,
      ProjectIndex index,
      RuntimeService runtime,
      PlatformTransactionManager transactions,
      @Value("${camunda.bpm.job-execution.enabled:true}") boolean runsJobs) {
    this.runsJobs = runsJobs;
    this.loop = loops.joining();
    this.runs = runs;
    this.training = training;
    this.epochs = epochs;
    this.shares = shares;
    this.couriers = couriers.all();
    this.watchers = watches.watchers();
    this.samplers = clusters.samplers();
    this.collectors = fleets.collectors();
    this.dispatchers = List.copyOf(dispatchers.byCluster().values());
    this.retention = new Retention(loops.independent(), settings.retention());
    this.projects = projects;
    this.index = index;
    this.locks = locks;
    this.clocks = new SimulatedClocks(loops.independent().store(), clusters, settings);
    this.schedules =
        settings.schedules().entrySet().stream()
            .map(e -> checked(loop, e.getValue().toSchedule(e.getKey())))
            .toList();
    this.starter =
        (claim, key, variables) ->
            new TransactionTemplate(transactions)
                .executeWithoutResult(
                    transaction -> {
                      if (claim.getAsBoolean()) {
                        runtime
                            .createProcessInstanceByKey(key)
                            .setVariables(Map.copyOf(variables.values()))
                            .execute();
                      }
                    });
    this.aftercare = new Aftercare(loop, loops.independent(), starter);
  }

  public void tidy() {
    runs.tidy();
    runs.dropOutdated();
  }

  public void tidyEpochs() {
    loop.clusters().keySet().forEach(epochs::tidy);
  }

  public void fireSchedules() {
    schedules.forEach(new Schedules(loop, starter)::fireIfDue);
  }

  public void trainModels() {
    training.startDue(starter);
  }

  public void sweep() {
    retention.sweep();
    dispatchers.forEach(ClusterDispatcher::sweep);
  }

  public void lookAfterChanges(String cluster) {
    loop.kinds().stream()
        .filter(PlanKind::mayDoHarm)
        .forEach(kind -> aftercare.look(cluster, kind));
  }

  public void lookAfterShares(String cluster) {
    shares.look(cluster, starter);
  }

  /** A node that runs no jobs does no background work either. */
  @Override
  public boolean isAutoStartup() {
    return runsJobs;
  }

  @Override
  public synchronized void start() {
    Duration poll = loop.apply().poll();
    List<Chore> chores = new ArrayList<>();
    chores.add(new Chore(locks.lockTime().dividedBy(3), locks::renew));
    chores.add(new Chore(CLOCK_TICK, () -> clocks.tick(CLOCK_TICK)));
    chores.add(new Chore(poll, this::tidy));
    chores.add(new Chore(poll, this::tidyEpochs));
    chores.add(new Chore(poll, this::fireSchedules));
    chores.add(new Chore(poll, this::trainModels));
    chores.add(new Chore(loop.apply().slowPoll().multipliedBy(SLOW_POLLS_PER_SWEEP), this::sweep));
    chores.add(new Chore(loop.apply().slowPoll(), projects::look));
    chores.add(new Chore(poll, index::catchUp));
    for (String cluster : loop.clusters().keySet()) {
      chores.add(new Chore(loop.apply().slowPoll(), () -> lookAfterChanges(cluster)));
    }
    for (String cluster : shares.clusters()) {
      chores.add(new Chore(loop.apply().slowPoll(), () -> lookAfterShares(cluster)));
    }
    for (MetricsSampler sampler : samplers) {
      chores.add(new Chore(MetricsSampler.PERIOD, sampler::sample));
    }
    for (PowerCollector collector : collectors) {
      chores.add(new Chore(POWER_POLL, collector::collectIfDue));
    }
    for (ClusterDispatcher dispatcher : dispatchers) {
      chores.add(new Chore(ARRIVAL_POLL, dispatcher::lookIfDue));
    }
    for (Courier courier : couriers) {
      chores.add(new Chore(OUTBOX_POLL, courier::deliver));
    }
    for (Watcher watcher : watchers) {
      chores.add(new Chore(watcher.watch().poll(), () -> watcher.look(starter)));
    }
    // A thread for each chore, so that a slow cluster or a dead channel holds up nothing else.
    threads =
        Executors.newScheduledThreadPool(
            chores.size(), new CustomizableThreadFactory("trimtab-upkeep-"));
    for (Chore chore : chores) {
      every(threads, chore.period(), chore.work());
    }
  }

  /** Lets a chore finish: an interrupt would close H2's file. */
  @Override
  public synchronized void stop() {
    if (threads != null) {
      threads.shutdown();
      try {
        threads.awaitTermination(10, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      threads = null;
    }
  }

  @Override
  public synchronized boolean isRunning() {
    return threads != null;
  }

  /** Refuses a schedule that could never start. It needs no engine. */
  public static Schedule checked(Loop loop, Schedule schedule) {
    try {
      loop.notices().webhookIn(schedule.variables());
      new Planning(loop)
          .check(schedule.processKey(), NoticePolicy.withoutWebhook(schedule.variables()));
      return schedule;
    } catch (Refusal refusal) {
      throw Refusal.invalid("trimtab.schedules." + schedule.name() + ": " + refusal.getMessage());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged here.
  private static void every(ScheduledExecutorService threads, Duration period, Runnable chore) {
    threads.scheduleWithFixedDelay(
        () -> {
          try {
            chore.run();
          } catch (ClusterUnavailableException e) {
            LOG.warn("{} Background work will try again in {}", e.getMessage(), period);
          } catch (RuntimeException e) {
            LOG.warn("Background work failed, and will be tried again in {}", period, e);
          }
        },
        period.toMillis(),
        period.toMillis(),
        TimeUnit.MILLISECONDS);
  }
}
