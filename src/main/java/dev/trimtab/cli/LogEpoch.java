package dev.trimtab.cli;

import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.EpochPlanning;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Started;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * One epoch of a log: the jobs that wait as it begins, and those that come during it. Earlier ones
 * ran as the log records, and teach their run times.
 */
final class LogEpoch {
  private record Ended(long time, Finished job) {}

  private final SiteLog log;
  private final long now;
  private final long end;
  private final List<Waiting> waiting = new ArrayList<>();
  private final List<Started> running = new ArrayList<>();
  private final List<Ended> ended = new ArrayList<>();

  LogEpoch(SiteLog log, long now) {
    this.log = log;
    this.now = now;
    end = now + log.site().epoch().toSeconds();
    for (int i = 0; i < log.jobs().size() && log.jobs().get(i).job().submit() < end; i++) {
      sort(log.jobs().get(i), log.recordedStart(i));
    }
  }

  GreenResult plan(Goal goal, GreenMethod method, double batteryKwh) {
    Instant at = Instant.ofEpochSecond(now);
    Instant ahead = Instant.ofEpochSecond(end).plus(log.site().startWithin());
    FeedCover cover =
        FeedCover.forEpoch(log.file().recorded(at.minus(Outlooks.MEMORY), ahead), now);
    var epoch =
        new Epoch(
            now,
            log.site(),
            goal,
            cover.feeds().knownAt(now),
            batteryKwh,
            waiting,
            running,
            List.of(),
            runTimes(),
            Epoch.Leave.ALL);
    EpochPlan plan = Progress.meanwhile("Planning", () -> EpochPlanning.plan(epoch, method));
    List<String> notes = new ArrayList<>(log.notes());
    notes.addAll(cover.notes());
    notes.add(
        "Planned %s that wait or come %s, beside %s running, with the method %s."
            .formatted(
                Words.counted(waiting.size(), "job"),
                FeedCover.span(now, end),
                Words.number(running.size()),
                method));
    int later = log.jobs().size() - waiting.size() - running.size() - ended.size();
    if (later > 0) {
      notes.add(
          "The log has %s after that. --at TIME plans another epoch, and --replay all."
              .formatted(Words.counted(later, "job")));
    }
    notes.add(
        "The figures are forecasts until %s, when the last job may have ended."
            .formatted(Instant.ofEpochSecond(plan.outlook().slots().end())));
    plan.whyAtOnce().ifPresent(notes::add);
    return new GreenResult(plan, false, notes);
  }

  private void sort(Finished one, long start) {
    Job job = one.job();
    if (start >= now) {
      long latest = job.submit() + log.site().startWithin().toSeconds();
      waiting.add(new Waiting(job, job.submit(), latest));
    } else if (start + one.runSeconds() > now) {
      running.add(new Started(job, start, job.processors()));
    } else {
      ended.add(new Ended(start + one.runSeconds(), one));
    }
  }

  private RunTimes runTimes() {
    var runTimes = new RunTimes(new Priors(Map.of()));
    ended.stream()
        .sorted(Comparator.comparingLong(Ended::time))
        .forEach(one -> runTimes.learn(one.job()));
    return runTimes;
  }
}
