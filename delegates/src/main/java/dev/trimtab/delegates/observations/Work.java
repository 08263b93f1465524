package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredObservation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is to be done for one observation.
 *
 * @param named whether the caller chose the output's name, so that no other will do
 * @param reviewed the result that a redo is to replace, and that comes back if the redo fails
 */
record Work(
    List<FolderPath> inputs,
    FolderPath output,
    boolean named,
    Map<String, String> options,
    Optional<Attempt> reviewed) {

  record Attempt(String id, Map<String, String> options) {}

  static Work of(StoredObservation observation) {
    return Json.read(observation.work(), Work.class);
  }

  Work redoing(String attempt, Map<String, String> otherOptions) {
    return new Work(
        inputs, output, named, otherOptions, Optional.of(new Attempt(attempt, options)));
  }

  Work backTo(Attempt earlier) {
    return new Work(inputs, output, named, earlier.options(), Optional.empty());
  }

  /** Its first file, and how many more it has. */
  String title() {
    return inputs.get(0) + (inputs.size() == 1 ? "" : " and " + (inputs.size() - 1) + " more");
  }
}
