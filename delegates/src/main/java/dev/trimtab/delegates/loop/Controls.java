package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A kind's actuator in terms of stored actions, so that the loop never needs their type. */
public final class Controls<A> {
  private final PlanKind<?, A> kind;
  private final String cluster;
  private final Actuator<A> actuator;

  private Controls(PlanKind<?, A> kind, String cluster) {
    this.kind = kind;
    this.cluster = cluster;
    this.actuator = kind.actuator(cluster);
  }

  public static <A> Controls<A> of(PlanKind<?, A> kind, String cluster) {
    return new Controls<>(kind, cluster);
  }

  public Change<A> change(JournalEntry entry) {
    return new Change<>(
        entry.target(),
        Json.read(entry.action().beforeJson(), kind.stateType()),
        Json.read(entry.action().afterJson(), kind.stateType()));
  }

  public List<Skip> recheck(List<JournalEntry> approved, Instant observedAt) {
    return kind.recheck(cluster, approved.stream().map(this::change).toList(), observedAt);
  }

  public Picture picture(JournalEntry entry, Instant observedAt) {
    return kind.picture(cluster, change(entry), observedAt, entry.action().evidence().recipe());
  }

  /** Empty if the kind has no patches. */
  public Optional<Patches> patches(List<JournalEntry> entries) {
    return kind.patcher()
        .map(patcher -> patcher.apply(entries.stream().map(this::change).toList()));
  }

  public Inspection inspect(JournalEntry entry) {
    return actuator.inspect(change(entry));
  }

  public Progress start(JournalEntry entry) {
    return actuator.start(change(entry), key(entry));
  }

  public Progress poll(JournalEntry entry) {
    return actuator.poll(change(entry), key(entry));
  }

  public Verdict verify(JournalEntry entry) {
    return actuator.verify(new Applied<>(change(entry), entry.changedAt().orElseThrow()));
  }

  /** Empty if the change can be taken back and its target is still as Trimtab left it. */
  public Optional<String> obstacleToUndo(JournalEntry entry) {
    Inspection seen = inspect(entry);
    if (seen instanceof Inspection.Drifted drifted) {
      return Optional.of(drifted.reason());
    }
    return seen instanceof Inspection.AsPlanned
        ? Optional.of("It is as it was before the change.")
        : actuator.whyIrreversible(change(entry));
  }

  public Progress undo(JournalEntry entry) {
    return actuator.undo(change(entry), undoKey(entry));
  }

  public Progress pollUndo(JournalEntry entry) {
    return actuator.poll(change(entry).inverse(), undoKey(entry));
  }

  public Map<String, String> laterHarm(
      List<JournalEntry> entries, Function<JournalEntry, Instant> since) {
    return actuator.laterHarm(
        entries.stream().map(entry -> new Applied<>(change(entry), since.apply(entry))).toList());
  }

  private static String key(JournalEntry entry) {
    return entry.planId() + "-" + entry.number();
  }

  private static String undoKey(JournalEntry entry) {
    return key(entry) + "-undo";
  }
}
