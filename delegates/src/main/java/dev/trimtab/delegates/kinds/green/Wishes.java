package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.connectors.energy.DataNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The permits that an epoch could use, as far as the cluster and earlier answers allow them. */
final class Wishes {
  /** A permit, and the sentence that argues for it. */
  record Wish(String target, Permit permit, String why) {}

  private final Situation seen;
  private final Sight sight;
  private final Site site;
  private final Map<String, Hold> holds = new HashMap<>();
  private final List<Skip> skipped = new ArrayList<>();

  Wishes(Situation seen, Limits limits) {
    this.seen = seen;
    this.sight = seen.sight();
    this.site = seen.cluster().site();
    limits.holds().stream()
        .filter(Hold::includesGrowth)
        .forEach(hold -> holds.put(hold.target(), hold));
  }

  /** What the calls so far have left out, and why. */
  List<Skip> skipped() {
    return skipped;
  }

  /** Those that cover many jobs at once, and the battery's. */
  List<Wish> general(Goal goal) {
    List<Wish> wishes = new ArrayList<>();
    Stream.of(carried(), arrivals())
        .flatMap(Optional::stream)
        .filter(this::isFree)
        .forEach(wishes::add);
    battery()
        .filter(this::isFree)
        .ifPresent(
            steer -> {
              wishes.add(steer);
              gridCharging(goal).filter(this::isFree).ifPresent(wishes::add);
            });
    return wishes;
  }

  List<Wish> nodes() {
    Servers servers = site.servers();
    if (servers.alwaysOn() == servers.count()
        || servers.sleepWatts() >= servers.idleWatts()
        || seen.cluster().queue().nodePower().isEmpty()) {
      return List.of();
    }
    DataNodes dataNodes = seen.cluster().green().dataNodes();
    List<String> strays = dataNodes.missingFrom(sight.nodeNames());
    if (!strays.isEmpty()) {
      String reason = "None sleeps, as the site's data-nodes has %s, which no node matches.";
      skipped.add(new Skip("nodes", reason.formatted(String.join(", ", strays))));
      return List.of();
    }
    String why =
        "Asleep it draws %.0f W, and idle %.0f W. That is no part of the saving shown: running at once is counted with idle nodes asleep too."
            .formatted(servers.sleepWatts(), servers.idleWatts());
    List<Wish> wishes = new ArrayList<>();
    for (BatchNode node : sight.nodes()) {
      String target = Targets.node(node.node().name());
      if (dataNodes.include(node.node().name())) {
        skipped.add(new Skip(target, "It holds data, so it never sleeps."));
      } else if (node.state() == BatchNode.State.UNAVAILABLE) {
        skipped.add(new Skip(target, "It is down, drained or reserved."));
      } else {
        wishes.add(new Wish(target, new Permit.Sleep(), why));
      }
    }
    return wishes.stream().filter(this::isFree).toList();
  }

  /** One for each job that may wait and is not deferred yet. A plan has yet to find its start. */
  List<Wish> jobs() {
    List<Wish> wishes = new ArrayList<>();
    int others = 0;
    for (Pending job : sight.ready()) {
      Optional<Long> latest = job.latestStart(within());
      if (job.optIn().isEmpty()) {
        others++;
      } else if (latest.isEmpty()) {
        skipped.add(new Skip(job.target(), "Someone else has changed its start time."));
      } else if (!job.isDeferred()) {
        wishes.add(
            new Wish(
                job.target(),
                new Permit.Defer(job.earliest(), latest.get(), Optional.empty()),
                ""));
      }
    }
    if (others > 0) {
      skipped.add(
          new Skip(
              "other jobs",
              "Waiting jobs that have not opted in count only as load: " + others + "."));
    }
    return wishes.stream().filter(this::isFree).toList();
  }

  /** They have had their answer, and share an action so that no limit sets them all going. */
  private Optional<Wish> carried() {
    List<String> jobs =
        sight.pending().stream().filter(Pending::isDeferred).map(Pending::target).toList();
    String why =
        "An earlier epoch defers %s. Each is planned afresh, within its start-within and deadline."
            .formatted(Words.count(jobs.size(), "job"));
    return Optional.of(new Wish(Targets.CARRIED, new Permit.KeepDeferring(jobs, within()), why))
        .filter(any -> !jobs.isEmpty());
  }

  private Optional<Wish> arrivals() {
    boolean possible =
        seen.cluster().queue().startTimes().isPresent()
            || seen.cluster().batch().templates().values().stream()
                .anyMatch(JobTemplate::deferrable);
    List<String> known =
        sight.pending().stream()
            .filter(job -> job.job().submit() >= sight.now())
            .map(Pending::target)
            .toList();
    Permit permit =
        new Permit.DeferArrivals(
            sight.now(), sight.now() + site.epoch().toSeconds(), known, within());
    String why = "Only jobs that opt in, and each within its start-within and deadline.";
    return Optional.of(new Wish(Targets.ARRIVALS, permit, why)).filter(any -> possible);
  }

  private Optional<Wish> battery() {
    if (site.battery().exists() && seen.batteryKwh().isEmpty()) {
      skipped.add(
          new Skip(Targets.BATTERY, "Its level cannot be read, so the plan does without it."));
    }
    return seen.batteryKwh()
        .map(
            level ->
                "It holds %s of %s kWh. Each set-point expires, so it is never left with an old one."
                    .formatted(Words.tenths(level), Words.tenths(site.battery().capacityKwh())))
        .map(why -> new Wish(Targets.BATTERY, new Permit.SteerBattery(), why));
  }

  /** With its loss, it can only add to the grid's energy. */
  private Optional<Wish> gridCharging(Goal goal) {
    String why =
        "Only where that lowers the %s, after a loss of %.0f%%."
            .formatted(goal, 100 * (1 - site.battery().efficiency()));
    return Optional.of(new Wish(Targets.GRID_CHARGING, new Permit.ChargeFromGrid(), why))
        .filter(any -> goal != Goal.GRID);
  }

  private boolean isFree(Wish wish) {
    Optional<Hold> hold = Optional.ofNullable(holds.get(wish.target()));
    hold.ifPresent(one -> skipped.add(new Skip(wish.target(), one.inWords() + ".")));
    return hold.isEmpty();
  }

  private long within() {
    return site.startWithin().toSeconds();
  }
}
