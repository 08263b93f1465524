package dev.trimtab.connectors.kubernetes.steering;

import dev.trimtab.connectors.pods.Stage;
import java.util.function.Supplier;

/**
 * How a move or a launch stands, and what to do about it.
 *
 * @param write makes the write that is due, if any, and says how things stand then
 */
record Step(Stage stage, Supplier<Stage> write) {
  /** Nothing is to be written. */
  static Step at(Stage stage) {
    return new Step(stage, () -> stage);
  }

  static Step waiting(String forWhat, long step) {
    return at(new Stage.Waiting(forWhat, step));
  }

  static Step due(String forWhat, long step, Supplier<Stage> write) {
    return new Step(new Stage.Due(forWhat, step), write);
  }

  static Step first(Supplier<Stage> write) {
    return new Step(new Stage.Untouched(), write);
  }

  /** The cluster has no trace of it, and never will. */
  static Step refused(String reason) {
    return first(() -> new Stage.Refused(reason));
  }

  /** Tidying up is due, and then the outcome stands. */
  static Step ending(Runnable tidyUp, Stage outcome) {
    return due(
        "Tidying up.",
        0,
        () -> {
          tidyUp.run();
          return outcome;
        });
  }

  Stage take() {
    return write.get();
  }
}
