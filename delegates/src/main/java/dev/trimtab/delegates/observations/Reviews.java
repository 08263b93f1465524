package dev.trimtab.delegates.observations;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.connectors.store.StoredObservation.State;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A person's verdict on a doubtful result. */
public record Reviews(Preprocessing preprocessing) {
  public static final String GROUP = "reviewers";

  private static final String DECISION = "decision";
  private static final String COMMENT = "comment";

  private enum Decision {
    ACCEPT,
    REDO,
    DISCARD
  }

  /** The charts of a result that waits for a review, as JSON. */
  public String charts(StoredObservation observation) {
    if (observation.state() != State.DOUBTFUL) {
      throw Refusal.conflict("It waits for no review. It is " + observation.state() + ".");
    }
    return Staging.of(preprocessing.observatory().outputs(), observation)
        .attempt(observation.attempt().orElseThrow())
        .text(Staging.CHARTS);
  }

  public void decide(String id, Caller reviewer, Options answer) {
    if (!reviewer.groups().contains(GROUP)) {
      throw Refusal.forbidden("Only members of the group " + GROUP + " can review this.");
    }
    answer.require(DECISION);
    Decision decision = answer.choice(DECISION, List.of(Decision.values())).orElseThrow();
    Set<String> known =
        new HashSet<>(decision == Decision.REDO ? CalibrationOptions.NAMES : List.of());
    known.addAll(Set.of(DECISION, COMMENT));
    answer.allowOnly(known);
    StoredObservation observation = preprocessing.find(id);
    String comment = answer.get(COMMENT).map(" "::concat).orElse("");
    store()
        .run(
            () -> {
              switch (decision) {
                case ACCEPT -> settle(observation, State.ACCEPTED, reviewer, comment);
                case DISCARD -> {
                  settle(observation, State.DISCARDED, reviewer, comment);
                  preprocessing.clearAway(observation);
                }
                case REDO -> redo(observation, reviewer, answer, comment);
              }
            });
  }

  private void settle(StoredObservation observation, State state, Caller reviewer, String comment) {
    String reason = "The result was %s by %s.%s".formatted(state, reviewer.name(), comment);
    store().observations().review(observation.id(), state, reviewer.name(), reason);
    record(observation, reviewer, state.toString(), comment);
  }

  /** Options that the answer leaves out stay as they were. A blank one goes back to its default. */
  private void redo(
      StoredObservation observation, Caller reviewer, Options answer, String comment) {
    Work work = Work.of(observation);
    Map<String, String> merged = new HashMap<>(work.options());
    merged.putAll(answer.values());
    Map<String, String> options = preprocessing.observatory().checked(new Options(merged));
    Work again = work.redoing(observation.attempt().orElseThrow(), options);
    store().observations().redo(observation.id(), Json.write(again));
    record(observation, reviewer, "redone", " Options: " + new TreeMap<>(options) + "." + comment);
  }

  private void record(StoredObservation observation, Caller reviewer, String verb, String more) {
    String detail =
        "%s, of the run %s.%s".formatted(Work.of(observation).title(), observation.runId(), more);
    preprocessing.loop().recorder().event(reviewer.name(), "observation-" + verb, detail);
  }

  private Store store() {
    return preprocessing.loop().store();
  }
}
