package dev.trimtab.delegates.observations;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import java.io.File;
import java.util.Objects;
import java.util.Set;

/** Removes what is still staged for runs that have ended, as after a cancel or a crash. */
public record Leftovers(Store store, Folders outputs) {
  /** Files of a run that this database does not know may be another installation's. */
  public void sweep() {
    Set<String> open = store.runs().open().stream().map(Run::id).collect(toSet());
    outputs
        .roots()
        .forEach(
            (folder, root) -> {
              File all = root.resolve(Staging.FOLDER).toFile();
              for (String id : Objects.requireNonNullElse(all.list(), new String[0])) {
                String runId = id.replaceFirst("\\.[0-9]+$", "");
                if (!open.contains(runId)
                    && store.runs().find(runId).flatMap(Run::endedAt).isPresent()) {
                  new Staging(outputs, Staging.root(folder).child(id)).remove();
                }
              }
            });
  }
}
