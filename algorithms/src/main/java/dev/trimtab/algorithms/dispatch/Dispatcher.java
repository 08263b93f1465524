package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.dispatch.Round.Placed;
import dev.trimtab.algorithms.dispatch.Round.Queued;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.algorithms.plan.Skip;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches a cluster's waiting jobs to its nodes. It changes nothing that it is given. */
public final class Dispatcher {
  private final Round round;
  private final DispatchMethod method;
  private final Map<String, Bay> bays = new LinkedHashMap<>();
  private final List<Matching.Start> starts = new ArrayList<>();
  private final Set<String> started = new HashSet<>();

  private Dispatcher(Round round, DispatchMethod method) {
    this.round = round;
    this.method = method;
    round.nodes().forEach(node -> bays.put(node.name(), new Bay(node)));
  }

  public static Matching match(Round round, DispatchMethod method) {
    return new Dispatcher(round, method).match();
  }

  private Matching match() {
    Policy policy = method.policy(round.runTimes(), new Patience(round.longestWait(), round.now()));
    for (Placed placed : round.running()) {
      Running running = running(placed);
      policy.found(running);
      Bay bay = bays.get(placed.node());
      if (bay != null) {
        bay.list(running);
      }
    }
    int turn = 0;
    for (Queued queued : round.waiting()) {
      // One that no node could hold would block the queue for ever.
      if (couldEverStart(needOf(queued))) {
        policy.add(new Waiting(queued.job(), needOf(queued), turn++));
      }
    }
    var floor = new Floor(List.copyOf(bays.values()), round.weights(), this::note);
    floor.beginRound(round.now());
    policy.dispatch(floor);
    List<Skip> left =
        round.waiting().stream()
            .filter(queued -> !started.contains(queued.job().id()))
            .map(queued -> new Skip(queued.job().id(), whyItWaits(needOf(queued), floor)))
            .toList();
    return new Matching(List.copyOf(starts), left);
  }

  private Running running(Placed placed) {
    Started started = placed.started();
    Job job = started.job();
    return new Running(
        job,
        new Need(started.processors(), placed.mebibytes()),
        started.start(),
        secondsOf(started, round.runTimes().seconds(job)),
        secondsOf(started, job.askedSeconds()));
  }

  private static long secondsOf(Started started, long asAsked) {
    return started.job().secondsOn(started.processors(), Math.min(asAsked, Waiting.LONGEST_LIMIT));
  }

  private void note(Running running, Bay bay, Cause cause) {
    Job job = running.job();
    long estimate =
        method == DispatchMethod.TWO_WAY ? running.estimate() : round.runTimes().seconds(job);
    starts.add(new Matching.Start(job, bay.name(), estimate, cause.sentence()));
    started.add(job.id());
  }

  private String whyItWaits(Need need, Floor floor) {
    if (bays.isEmpty()) {
      return "No node takes jobs now.";
    }
    if (!couldEverStart(need)) {
      return "It needs %s, and no node that takes jobs now is so large.".formatted(need);
    }
    return floor.hasRoom(need)
        ? "A job that goes before it waits for room."
        : "No node has %s free.".formatted(need);
  }

  private boolean couldEverStart(Need need) {
    return bays.values().stream().anyMatch(bay -> bay.couldEverHold(need));
  }

  private static Need needOf(Queued queued) {
    return new Need(queued.job().processors(), queued.mebibytes());
  }
}
