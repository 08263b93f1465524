package dev.trimtab.connectors.energy;

import dev.trimtab.connectors.tables.FeedFile;
import dev.trimtab.connectors.tables.FeedFormat;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;

/** A file, which something else may keep up to date. */
record FileSource(Path file, FeedFormat format) implements FeedSource {
  @Override
  public FeedFile.Recording load(Instant from, Instant to) {
    return FeedFile.read(file, format);
  }

  @Override
  public String edition(Instant now) {
    File onDisk = file.toFile();
    return onDisk.lastModified() + " " + onDisk.length();
  }
}
