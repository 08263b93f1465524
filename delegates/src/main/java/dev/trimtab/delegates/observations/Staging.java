package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.delegates.loop.Impasse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.FileUtils;

/**
 * An observation's files until it ends, hidden in its output folder: the order, and a folder for
 * each worker's attempt. Only the server makes it, so a late worker cannot bring it back.
 */
record Staging(Folders folders, FolderPath path) {
  static final String FOLDER = ".trimtab-staging";
  static final String ORDER = "order.json";
  static final String SPECTRA = "spectra.fits";
  static final String FINDINGS = "findings.json";
  static final String CHARTS = "charts.json";
  static final String PICTURE = "quicklook.svg";

  static Staging of(Folders outputs, StoredObservation observation) {
    FolderPath all = root(Work.of(observation).output().folder());
    return new Staging(outputs, all.child(observation.id()));
  }

  static FolderPath root(String folder) {
    return FolderPath.parse(folder).child(FOLDER);
  }

  Staging attempt(String id) {
    return new Staging(folders, path.child(id));
  }

  Path folder() {
    return folders.locate(path);
  }

  Path file(String name) {
    return folders.locate(path.child(name));
  }

  <T> T read(String name, Class<T> type) {
    return Json.read(text(name), type);
  }

  Findings findings() {
    return read(FINDINGS, Findings.class);
  }

  String text(String name) {
    try {
      return Files.readString(file(name));
    } catch (IOException e) {
      throw new Impasse(
          "%s cannot be read. The server and every worker must mount the same folder as '%s'."
              .formatted(path.child(name), path.folder()));
    }
  }

  void write(String name, String text) throws IOException {
    Files.writeString(file(name), text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
  }

  /** A worker that still writes there may keep it; the next sweep then removes it. */
  void remove() {
    FileUtils.deleteQuietly(folder().toFile());
  }

  Impasse unwritable() {
    return new Impasse(
        "The folder '%s' cannot be written. Check its permissions and free space, then retry."
            .formatted(path.folder()));
  }
}
