package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.Share;
import java.util.Optional;

/**
 * The stored projects, as change-share and upkeep need them. One bean implements it, and writes in
 * the engine's transaction where there is one.
 *
 * <p>review-project calls {@code change-share} with a call activity, and passes no business key:
 *
 * <pre>{@code
 * <camunda:in sourceExpression="grant" target="change" />   (or withdraw)
 * <camunda:out source="shareOutcome" target="shareOutcome" />
 * <camunda:out source="shareReason" target="shareReason" />
 * <camunda:out source="shareApprover" target="shareApprover" />
 * }</pre>
 *
 * <p>The project is the calling instance's, and is granted a share only while it is APPROVED.
 * {@code shareOutcome} is one of:
 *
 * <ul>
 *   <li>{@code done}: {@link #granted} or {@link #withdrawn} has been called.
 *   <li>{@code rejected}: by the login {@code shareApprover}, whose comment is {@code shareReason}.
 *   <li>{@code expired}: nobody answered, or the plan could not start in time.
 *   <li>{@code failed}: it could not be planned or applied, for {@code shareReason}.
 * </ul>
 *
 * <p>Both texts are always set, and may be empty. {@link ShareKeeper} asks to withdraw any quota
 * that the review leaves behind.
 */
public interface ShareBook {
  Optional<Project> find(String projectId);

  /** The quota is in place. */
  void granted(String projectId, String namespace, Share granted);

  /** The quota is zero. The project may be in any state, have no grant, or have heard it before. */
  void withdrawn(String projectId);

  /** Replaces the {@code used} of its grant. */
  void used(String projectId, Share used);
}
