package dev.trimtab.delegates.loop;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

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
    return change(entry, kind.stateType());
  }

  public static <A> Change<A> change(JournalEntry entry, Class<A> stateType) {
    return new Change<>(
        entry.target(),
        Json.read(entry.action().beforeJson(), stateType),
        Json.read(entry.action().afterJson(), stateType));
  }

  public List<Skip> recheck(List<JournalEntry> approved, Instant observedAt) {
    return kind.recheck(cluster, changes(approved), observedAt);
  }

  public List<Skip> recheckAtTurn(List<JournalEntry> due, Instant observedAt) {
    return kind.recheckAtTurn(cluster, changes(due), observedAt);
  }

  public Picture picture(JournalEntry entry, Instant observedAt) {
    return kind.picture(cluster, change(entry), observedAt, entry.action().evidence().recipe());
  }

  /** Empty if the kind has no patches. */
  public Optional<Patches> patches(List<JournalEntry> entries) {
    return kind.patcher(cluster).map(patcher -> patcher.apply(changes(entries)));
  }

  public Inspection inspect(JournalEntry entry) {
    return actuator.inspect(change(entry));
  }

  public Map<JournalEntry, Inspection> inspect(List<JournalEntry> entries) {
    return ask(entries, () -> actuator.inspectAll(changes(entries)));
  }

  public Map<String, String> baselines(List<JournalEntry> entries) {
    return entries.isEmpty() ? Map.of() : actuator.baselines(changes(entries));
  }

  public Map<JournalEntry, Progress> start(List<JournalEntry> entries) {
    return ask(entries, () -> actuator.startAll(calls(entries, Controls::key)));
  }

  public Progress poll(JournalEntry entry) {
    return actuator.poll(change(entry), key(entry));
  }

  public Duration inFlight() {
    return actuator.inFlight();
  }

  public boolean callOff(JournalEntry entry) {
    return actuator.callOff(change(entry), key(entry));
  }

  public Map<JournalEntry, Progress> follow(List<JournalEntry> entries) {
    return ask(entries, () -> actuator.followAll(calls(entries, Controls::key)));
  }

  public Map<JournalEntry, Verdict> verify(List<JournalEntry> entries) {
    List<Applied<A>> applied =
        entries.stream()
            .map(e -> new Applied<>(change(e), e.changedAt().orElseThrow(), e.baseline()))
            .toList();
    return ask(entries, () -> actuator.verifyAll(applied));
  }

  /** Whether two actions disrupt one service, and share a call so that they do it once. */
  public boolean joins(JournalEntry one, JournalEntry other) {
    Optional<String> service = one.action().disrupts();
    return actuator.joinsDisruptions()
        && service.isPresent()
        && service.equals(other.action().disrupts());
  }

  /** Those of the actions that people are to carry out. */
  public List<JournalEntry> toHandOver(List<JournalEntry> entries) {
    Set<String> targets = actuator.handover().map(h -> h.among(changes(entries))).orElse(Set.of());
    return entries.stream().filter(entry -> targets.contains(entry.target())).toList();
  }

  /** How long what was handed over is waited for. */
  public Duration patience() {
    return actuator.handover().map(Handover::patience).orElse(Duration.ZERO);
  }

  /** It concerns only those that were handed over. */
  public void withdraw(List<JournalEntry> entries) {
    List<JournalEntry> out = entries.stream().filter(e -> e.handover().isPresent()).toList();
    actuator.handover().ifPresent(handover -> handover.withdraw(changes(out)));
  }

  /** Empty if the change can be taken back and its target is still as Trimtab left it. */
  public Optional<String> obstacleToUndo(JournalEntry entry) {
    Inspection seen = inspect(entry);
    if (seen instanceof Inspection.Drifted drifted) {
      return Optional.of(drifted.reason());
    }
    return seen instanceof Inspection.AsPlanned
        ? Optional.of("It is as it was before the change.")
        : actuator.whyNotUndoNow(change(entry));
  }

  public Map<JournalEntry, Progress> undo(List<JournalEntry> entries) {
    return ask(entries, () -> actuator.undoAll(calls(entries, Controls::undoKey)));
  }

  public void callOffUndo(JournalEntry entry) {
    actuator.callOff(change(entry).inverse(), undoKey(entry));
  }

  public Progress pollUndo(JournalEntry entry) {
    return actuator.pollUndo(change(entry), undoKey(entry));
  }

  public Map<String, String> laterHarm(
      List<JournalEntry> entries, Function<JournalEntry, Instant> since) {
    return actuator.laterHarm(
        entries.stream()
            .map(entry -> new Applied<>(change(entry), since.apply(entry), entry.baseline()))
            .toList());
  }

  public Map<String, Verdict> laterLoss(List<JournalEntry> entries) {
    return actuator.laterLoss(changes(entries));
  }

  private List<Change<A>> changes(List<JournalEntry> entries) {
    return entries.stream().map(this::change).toList();
  }

  private List<Call<A>> calls(List<JournalEntry> entries, Function<JournalEntry, String> key) {
    return entries.stream()
        .map(
            entry ->
                new Call<>(
                    change(entry),
                    key.apply(entry),
                    entry.changedAt().orElseThrow(),
                    entry.baseline(),
                    entry.reached(),
                    entry.reachedAt().or(entry::changedAt).orElseThrow()))
        .toList();
  }

  /** The answers in the order of the entries. No entries cost no call. */
  private static <T> Map<JournalEntry, T> ask(
      List<JournalEntry> entries, Supplier<Map<String, T>> call) {
    Map<String, T> byTarget = entries.isEmpty() ? Map.of() : call.get();
    Map<JournalEntry, T> answers = new LinkedHashMap<>();
    entries.forEach(entry -> answers.put(entry, requireNonNull(byTarget.get(entry.target()))));
    return answers;
  }

  private static String key(JournalEntry entry) {
    return entry.planId() + "-" + entry.number();
  }

  private static String undoKey(JournalEntry entry) {
    return key(entry) + "-undo";
  }
}
