package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.delegates.loop.Progress;
import java.util.function.Function;

/** From the cluster's word on a move or a launch to the loop's. */
final class Stages {
  private Stages() {}

  /** The caller decides what a refusal and a wrong host mean. */
  static Progress progress(
      Stage stage, Function<String, Progress> refused, Function<String, Progress> missed) {
    if (stage instanceof Stage.Waiting waiting) {
      return new Progress.Running(waiting.forWhat(), waiting.step());
    } else if (stage instanceof Stage.Due due) {
      return new Progress.Due(due.forWhat(), due.step());
    } else if (stage instanceof Stage.Refused refusal) {
      return refused.apply(refusal.reason());
    } else if (stage instanceof Stage.Missed miss) {
      return missed.apply(miss.reason());
    }
    return stage instanceof Stage.Done ? new Progress.Done() : new Progress.NotStarted();
  }
}
