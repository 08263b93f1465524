package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A kind of change. Add one, and the loop approves, applies, verifies and undoes it.
 *
 * @param <S> what its planner needs to see
 * @param <A> the state of one target; it is stored as JSON
 */
public interface PlanKind<S, A> {
  /** Also the key of the process that plans it. */
  String name();

  Class<A> stateType();

  /** A state as an approver reads it, such as "250m CPU, 1.5Gi". */
  String describe(A state);

  /** The start of a plan's summary, such as "Resize 42 containers". */
  String headline(int actions);

  /** The start variables that it takes, besides the cluster. */
  Set<String> optionNames();

  /**
   * Checks the options without calling the cluster.
   *
   * @throws Refusal if they make no sense
   */
  Brief<S, A> brief(String cluster, Options options);

  /** Which approved changes are unsafe now that some were left out and time has passed. */
  List<Skip> recheck(String cluster, List<Change<A>> approved, Instant observedAt);

  /** How large a change is, for the bounds of a standing approval. */
  default StepSize sizeOf(Change<A> change) {
    return StepSize.NONE;
  }

  Actuator<A> actuator(String cluster);
}
