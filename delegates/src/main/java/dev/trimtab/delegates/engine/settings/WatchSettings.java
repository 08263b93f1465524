package dev.trimtab.delegates.engine.settings;

import dev.trimtab.connectors.fits.FitsFiles;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.watching.Together;
import dev.trimtab.delegates.watching.Watch;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** One entry under {@code trimtab.watches}. */
public record WatchSettings(
    String folder,
    @DefaultValue("banks") Together together,
    @DefaultValue("2s") Duration poll,
    @DefaultValue("10s") Duration settle,
    @DefaultValue("15m") Duration patience,
    @DefaultValue Map<String, String> variables) {
  private static final Duration SHORTEST = Duration.ofMillis(100);

  public WatchSettings {
    Objects.requireNonNull(folder, "A watch needs a folder, such as raw/incoming");
    if (poll.compareTo(SHORTEST) < 0 || settle.compareTo(SHORTEST) < 0) {
      throw new IllegalArgumentException("poll and settle must be at least 100ms");
    }
    if (patience.compareTo(settle) < 0) {
      throw new IllegalArgumentException("patience must be at least as long as settle");
    }
    String output = variables.getOrDefault("output", "");
    if (!FitsFiles.stem(output).equals(output)) {
      throw new IllegalArgumentException("output must be a folder, since every run gets it");
    }
    FolderPath.parse(folder);
    Watch.optionsAmong(variables);
  }

  /** The name of the input folder that it lies in. */
  String root() {
    return FolderPath.parse(folder).folder();
  }

  public Watch toWatch(String name) {
    return new Watch(
        name, FolderPath.parse(folder), together, poll, settle, patience, new Options(variables));
  }
}
