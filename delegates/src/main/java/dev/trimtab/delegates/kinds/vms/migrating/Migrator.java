package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Call;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.power.CloudSite;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Migrates VMs, and disables and enables hosts. One serves for one step of the loop. */
final class Migrator implements Actuator<Berth> {
  private final CloudSite site;
  private final Trips trips;
  private final Closures closures;
  private final Landings landings;
  private final Supplier<MigrationCheck> survey;
  private final Map<String, Optional<String>> closedSources = new HashMap<>();
  private @Nullable MigrationCheck undoCheck;

  Migrator(CloudSite site, Traffic traffic, Pace pace, Supplier<MigrationCheck> survey) {
    this.site = site;
    this.trips = new Trips(site.cloud(), site.clock(), pace);
    this.closures = new Closures(site.cloud());
    this.landings = new Landings(site, traffic, pace.watch());
    this.survey = survey;
  }

  @Override
  public Inspection inspect(Change<Berth> change) {
    if (!Trips.isOne(change)) {
      return closures.inspect(change);
    }
    Optional<Server> server = site.cloud().server(Trips.vmId(change));
    if (server.flatMap(Server::host).equals(Optional.of(change.after().host()))) {
      return new Inspection.AlreadyDone();
    }
    return server
        .map(found -> whyNotNow(found, change))
        .orElse(Optional.of("The VM is gone."))
        .<Inspection>map(Inspection.Drifted::new)
        .orElse(new Inspection.AsPlanned());
  }

  @Override
  public Map<String, String> baselines(List<Change<Berth>> changes) {
    List<Change<Berth>> moves = changes.stream().filter(Trips::isOne).toList();
    Map<String, String> watts = new Wattmeter(site).baselines(moves, Trips::hosts);
    Map<String, String> baselines = new HashMap<>();
    for (Change<Berth> move : moves) {
      Outset outset =
          new Outset(trips.lastMigration(move), requireNonNull(watts.get(move.target())));
      baselines.put(move.target(), Json.write(outset));
    }
    return baselines;
  }

  @Override
  public Progress start(Change<Berth> change, String key) {
    return Trips.isOne(change) ? trips.start(change) : closures.start(change, key);
  }

  @Override
  public Duration inFlight() {
    return VmCloud.IN_FLIGHT;
  }

  @Override
  public Progress poll(Change<Berth> change, String key) {
    return Trips.isOne(change) ? trips.look(change) : closures.poll(change);
  }

  @Override
  public Map<String, Progress> followAll(List<Call<Berth>> calls) {
    return calls.stream()
        .collect(
            toMap(
                Call::target,
                call ->
                    Trips.isOne(call.change())
                        ? trips.follow(call)
                        : closures.poll(call.change())));
  }

  @Override
  public boolean callOff(Change<Berth> change, String key) {
    return Trips.isOne(change) && trips.callOff(change);
  }

  @Override
  public Verdict verify(Applied<Berth> applied) {
    return requireNonNull(verifyAll(List.of(applied)).get(applied.change().target()));
  }

  @Override
  public Map<String, Verdict> verifyAll(List<Applied<Berth>> changes) {
    Map<String, Verdict> verdicts =
        landings.verdicts(changes.stream().filter(one -> Trips.isOne(one.change())).toList());
    changes.stream()
        .map(Applied::change)
        .filter(change -> !Trips.isOne(change))
        .forEach(change -> verdicts.put(change.target(), closures.verify(change)));
    return verdicts;
  }

  @Override
  public Progress pollUndo(Change<Berth> change, String key) {
    return Trips.isOne(change) ? trips.followUndo(change) : closures.poll(change.inverse());
  }

  @Override
  public Optional<String> whyIrreversible(Change<Berth> change) {
    return Trips.isOne(change)
        ? closedSources
            .computeIfAbsent(change.before().host(), closures::whyClosed)
            .map(why -> why + ", so nothing moves back onto it.")
        : Optional.empty();
  }

  /** Moves back count each other, so they cannot together overfill the host that they had left. */
  @Override
  public Optional<String> whyNotUndoNow(Change<Berth> change) {
    if (!Trips.isOne(change)) {
      return closures.whyNotOurs(change.after().host());
    }
    return whyIrreversible(change).or(() -> undoCheck().bookUndo(change.inverse()));
  }

  private Optional<String> whyNotNow(Server server, Change<Berth> move) {
    String source = move.before().host();
    if (!server.host().equals(Optional.of(source))) {
      return Optional.of("The VM is on " + server.host().orElse("no host") + " now.");
    } else if (server.whyFixed().isPresent()) {
      return server.whyFixed();
    } else if (server.state() != Server.State.ACTIVE) {
      return Optional.of("The VM is not active.");
    } else if (!move.before().open() && !closures.isDisabled(source)) {
      return Optional.of(source + " has been enabled again, which ends its drain.");
    }
    return closures.whyClosed(move.after().host()).map(why -> why + ".");
  }

  private MigrationCheck undoCheck() {
    if (undoCheck == null) {
      undoCheck = survey.get();
    }
    return undoCheck;
  }
}
