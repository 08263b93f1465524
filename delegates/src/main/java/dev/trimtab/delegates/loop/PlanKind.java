package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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
  String headline(List<Change<A>> changes);

  /** Whether people may start its process. If not, another process calls it. */
  default boolean takesCallers() {
    return true;
  }

  /** The start variables that it takes, besides the cluster. */
  Set<String> optionNames();

  /** Those of them that are files. */
  default Set<String> fileNames() {
    return Set.of();
  }

  /**
   * Does not call the cluster.
   *
   * @throws Refusal if it runs nothing that this kind changes, and so has no actuator
   */
  default void checkCluster(String cluster) {
    actuator(cluster);
  }

  /**
   * Checks the options without calling the cluster.
   *
   * @throws Refusal if they make no sense
   */
  Brief<S, A> brief(String cluster, Options options);

  /** Checks a run's variables at its start, where that takes more than making its brief. */
  default void check(String cluster, Options options) {
    brief(cluster, options);
    checkCluster(cluster);
  }

  /** The options of which a standing approval may name its scope. */
  default Set<String> standingOptionNames() {
    return optionNames();
  }

  /** The templates of a cluster, if a standing approval covers one of them. */
  default List<Choice> templates(String cluster) {
    return choices().getOrDefault("template:" + cluster, List.of());
  }

  /** The brief of a standing approval, which names a scope and asks for no plan. */
  default Brief<S, A> standingBrief(String cluster, Options options) {
    return brief(cluster, options);
  }

  /** How long a change is watched, given the general setting. */
  default Duration watch(Duration usual) {
    return usual;
  }

  /** Which approved changes are unsafe now that some were left out and time has passed. */
  List<Skip> recheck(String cluster, List<Change<A>> approved, Instant observedAt);

  /** The same for those whose turn has come. A kind whose look is dear may reuse a recent one. */
  default List<Skip> recheckAtTurn(String cluster, List<Change<A>> due, Instant observedAt) {
    return recheck(cluster, due, observedAt);
  }

  /**
   * What a change has to itself while it is under way, such as "the way onto node-2". An action of
   * any plan that needs the same waits, but those of one all-or-nothing plan go together.
   */
  default Set<String> occupies(Change<A> change) {
    return Set.of();
  }

  /** Whether its actions wait for the cluster's rates, and use them up. */
  default boolean keepsToRates() {
    return true;
  }

  /** If not, its changes need no aftercare, and do not thin out the harm that trips the pause. */
  default boolean mayDoHarm() {
    return true;
  }

  /** Whether a plan's failed actions become an incident, once the plan has ended. */
  default boolean raisesFailures() {
    return false;
  }

  /**
   * Whether a perishable plan that someone asked for may wait as long as any, given its recheck.
   */
  default boolean keepsWhenAskedFor() {
    return false;
  }

  /** Why a schedule should not propose this yet. A run that someone starts always does. */
  default Optional<String> whyNotDue(S snapshot, Proposal<A> proposal) {
    return Optional.empty();
  }

  /** Whether a plan's actions are of use only together: they share a wave, and fall together. */
  default boolean isAllOrNothing() {
    return false;
  }

  /** Whether a change only prepares others, as a cordon does, and can be reverted without them. */
  default boolean onlyPrepares(Change<A> change) {
    return false;
  }

  /**
   * What no other plan, of any kind, may change while this target is changed and watched. A lock on
   * shop/web covers shop/web/app too.
   */
  default String lockOf(String target) {
    return target;
  }

  /** Whose owners approve a target's changes. By default, shop for the target shop/web/app. */
  default Optional<String> namespaceOf(String target) {
    int slash = target.indexOf('/');
    return slash < 0 ? Optional.empty() : Optional.of(target.substring(0, slash));
  }

  /** Why a login may not answer a plan with this change, even though it is not the requester. */
  default Optional<String> whyNotAnswer(String login, Change<A> change) {
    return Optional.empty();
  }

  /** Whether its overview and risks tell of others' affairs, which a requester may not read. */
  default boolean hasConfidentialEvidence() {
    return false;
  }

  /** Whether a skip is a warning about the whole run, which every approver must see. */
  default boolean concernsAll(Skip skip) {
    return false;
  }

  /** Such a warning as one namespace's owners may read it: it names no other namespace. */
  default Skip seenFrom(String namespace, Skip warning) {
    return warning;
  }

  /** Whether its changes go up or down by a share, which a standing approval can then bound. */
  default boolean hasStepSizes() {
    return false;
  }

  /** How large a change is, for the bounds of a standing approval. */
  default StepSize sizeOf(Change<A> change) {
    return StepSize.NONE;
  }

  /**
   * The lists that its start form offers, by option. "template:prod" is offered for template while
   * prod is chosen.
   */
  default Map<String, List<Choice>> choices() {
    return Map.of();
  }

  /** By target, the risks of changes that its planner did not propose, as in a revert. */
  default Map<String, List<Risk>> risks(String cluster, List<Change<A>> changes, Instant now) {
    return Map.of();
  }

  /**
   * Draws one change from what was known at a cluster time. It is asked for when someone looks.
   *
   * @param recipe from the action's evidence; a revert has that of the action that it takes back
   */
  default Picture picture(
      String cluster, Change<A> change, Instant observedAt, Optional<String> recipe) {
    return Picture.none("This kind of plan has no charts.");
  }

  /** What writes its changes as files for another tool to apply, if there is such a tool. */
  default Optional<Function<List<Change<A>>, Patches>> patcher(String cluster) {
    return Optional.empty();
  }

  Actuator<A> actuator(String cluster);
}
