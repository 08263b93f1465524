package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.delegates.loop.Call;
import dev.trimtab.delegates.loop.Progress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts live migrations, and follows them to their end. */
record Trips(VmCloud cloud, InstantSource clock, Pace pace) {
  /** The product of a migration that Trimtab tried to stop. */
  static final String DESPITE_ABORT = "It passed its deadline, and completed despite the abort.";

  /** In the order of their coming. The loop remembers the furthest, and since when. */
  private enum Stage {
    QUEUED("It waits for the cloud to begin."),
    COPYING("Its memory is being copied."),
    OVERDUE("It has passed its deadline, and cannot be aborted just now."),
    ABORTED("It has passed its deadline, and is being aborted.");

    private final String words;

    Stage(String words) {
      this.words = words;
    }

    @SuppressWarnings("EnumOrdinal") // The order is the meaning.
    long rank() {
      return ordinal();
    }

    Progress progress() {
      return new Progress.Running(words, rank());
    }
  }

  /** False for a change to a host. */
  static boolean isOne(Change<Berth> change) {
    return change.after().vmId().isPresent();
  }

  static String vmId(Change<Berth> move) {
    return move.after().vmId().orElseThrow();
  }

  /** The source, then the target. */
  static List<String> hosts(Change<Berth> change) {
    return Stream.of(change.before().host(), change.after().host()).distinct().toList();
  }

  long lastMigration(Change<Berth> move) {
    return lastId(cloud.migrations(vmId(move)).stream());
  }

  Progress start(Change<Berth> move) {
    try {
      cloud.migrate(vmId(move), move.after().host());
      return Stage.QUEUED.progress();
    } catch (CloudRefusal refusal) {
      // An earlier request whose reply was lost may have landed just now.
      Progress seen = look(move);
      return seen instanceof Progress.NotStarted
          ? new Progress.GivenUp("The cloud refused to migrate it. " + refusal.getMessage())
          : seen;
    }
  }

  /** It aborts a migration that is overdue. */
  Progress follow(Call<Berth> call) {
    Change<Berth> move = call.change();
    long older = Outset.in(call.baseline()).orElseThrow().lastMigration();
    Optional<Migration> record = newestAfter(older, move, cloud.migrations(vmId(move)));
    boolean overdue = call.reached() >= Stage.OVERDUE.rank();
    Progress progress = progress(move, record, overdue, underWay -> keepTime(call, underWay));
    return progress instanceof Progress.Done && overdue
        ? new Progress.Done(Optional.of(DESPITE_ABORT))
        : progress;
  }

  /** An undo has no baseline, but its record is one that follows that of the move itself. */
  Progress followUndo(Change<Berth> move) {
    List<Migration> all = cloud.migrations(vmId(move));
    Optional<Migration> forth =
        all.stream().filter(one -> one.to().equals(Optional.of(move.after().host()))).findFirst();
    if (forth.filter(one -> !isOver(one)).isPresent()) {
      return new Progress.GivenUp("It is still migrating, and may yet arrive.");
    }
    Change<Berth> back = move.inverse();
    long older = forth.map(Migration::id).orElseGet(() -> lastEnded(all));
    return progress(
        back,
        newestAfter(older, back, all),
        false,
        underWay ->
            underWay.state() == Migration.State.RUNNING
                    && hasPassed(underWay.started(), pace.deadline())
                ? abort(back, underWay)
                : stageOf(underWay));
  }

  /** Where the VM is, and whether it is on its way. It writes nothing, and sees no ended record. */
  Progress look(Change<Berth> move) {
    return progress(move, underWay(move), false, Trips::stageOf);
  }

  /** Returns whether the VM is now known to stay on its source. */
  boolean callOff(Change<Berth> move) {
    return underWay(move).filter(one -> abort(move, one) == Stage.ABORTED).isPresent()
        && look(move) instanceof Progress.NotStarted;
  }

  /** The record is read before the server, so a final record never meets an older server. */
  private Progress progress(
      Change<Berth> move,
      Optional<Migration> record,
      boolean overdue,
      Function<Migration, Stage> whileUnderWay) {
    Server server = cloud.server(vmId(move)).orElse(null);
    if (server == null || server.state() == Server.State.DELETING) {
      return new Progress.GivenUp("The VM has been deleted.");
    }
    boolean broken = server.state() == Server.State.ERROR;
    if (!broken && record.filter(one -> !isOver(one)).isPresent()) {
      return whileUnderWay.apply(record.get()).progress();
    } else if (server.state() == Server.State.MIGRATING) {
      return new Progress.Running("The cloud is still busy with it.");
    } else if (server.host().equals(Optional.of(move.after().host()))) {
      return new Progress.Done();
    }
    boolean stayed = server.host().equals(Optional.of(move.before().host()));
    if (record.isEmpty() && stayed && !broken) {
      return new Progress.NotStarted();
    }
    String ending = record.map(one -> ending(one, overdue) + " ").orElse("");
    return new Progress.GivenUp(ending + whereabouts(server, stayed));
  }

  private Stage keepTime(Call<Berth> call, Migration underWay) {
    Stage stage = stageOf(underWay);
    if (call.reached() == Stage.ABORTED.rank()) {
      return Stage.ABORTED;
    } else if (stage.rank() > call.reached()) {
      return stage; // The deadline counts from here.
    }
    Duration allowed = stage == Stage.QUEUED ? pace.queue() : pace.deadline();
    return call.reached() == Stage.OVERDUE.rank() || hasPassed(call.reachedAt(), allowed)
        ? abort(call.change(), underWay)
        : stage;
  }

  private Stage abort(Change<Berth> move, Migration underWay) {
    try {
      cloud.abort(vmId(move), underWay.id());
      return Stage.ABORTED;
    } catch (CloudRefusal tooEarlyOrTooLate) {
      return Stage.OVERDUE;
    }
  }

  private boolean hasPassed(Instant since, Duration allowed) {
    return !clock.instant().isBefore(since.plus(allowed));
  }

  private Optional<Migration> underWay(Change<Berth> move) {
    List<Migration> all = cloud.migrations(vmId(move));
    return newestAfter(lastEnded(all), move, all);
  }

  private static String ending(Migration record, boolean overdue) {
    if (record.state() == Migration.State.CANCELLED) {
      return overdue ? "It passed its deadline, and was aborted." : "The migration was cancelled.";
    }
    return record.state() == Migration.State.COMPLETED
        ? "The cloud calls the migration complete."
        : "The migration failed. " + record.cause().orElse("The cloud gives no cause.");
  }

  private static String whereabouts(Server server, boolean stayed) {
    String host = server.host().orElse("no host");
    return server.state() == Server.State.ERROR
        ? "The VM is in error on %s. %s".formatted(host, server.fault().orElse("")).strip()
        : "The VM is %s on %s.".formatted(stayed ? "still" : "now", host);
  }

  /** One to another host is someone else's, and is never aborted. */
  private static Optional<Migration> newestAfter(long id, Change<Berth> move, List<Migration> all) {
    return all.stream()
        .filter(one -> one.id() > id && one.to().map(move.after().host()::equals).orElse(true))
        .findFirst();
  }

  private static long lastEnded(List<Migration> all) {
    return lastId(all.stream().filter(Trips::isOver));
  }

  private static long lastId(Stream<Migration> records) {
    return records.mapToLong(Migration::id).max().orElse(-1);
  }

  private static Stage stageOf(Migration underWay) {
    return underWay.state() == Migration.State.WAITING ? Stage.QUEUED : Stage.COPYING;
  }

  private static boolean isOver(Migration record) {
    return record.state() != Migration.State.WAITING && record.state() != Migration.State.RUNNING;
  }
}
