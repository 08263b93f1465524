package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Saving;
import java.util.List;
import java.util.Optional;

/** How a changed target is doing. */
public sealed interface Verdict {
  /** The remark is a sentence on how it differs from the plan, if it does. */
  record Healthy(List<Saving> realised, Optional<String> remark) implements Verdict {
    public Healthy(List<Saving> realised) {
      this(realised, Optional.empty());
    }
  }

  /** It is in place, but nothing has run with it, so it says nothing about the rest of a plan. */
  record Unobserved(String reason, List<Saving> realised) implements Verdict {}

  /** It may yet turn out either way, so its watch goes on, for one more action time-out at most. */
  record Unsettled(String reason) implements Verdict {}

  record Worse(String reason) implements Verdict {}

  /** Someone else has changed it since, so it is no longer Trimtab's to judge or undo. */
  record Overtaken(String reason) implements Verdict {}

  /** Something has put the old state back. To change it again would start a fight. */
  record Reverted(String reason) implements Verdict {}

  /** The change has worn off through nobody's doing, and may be made again. */
  record Lapsed(String reason) implements Verdict {}
}
