package dev.trimtab.delegates.watching;

import dev.trimtab.connectors.store.WatchedFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Files whose names make them one observation, of which some have had no run. */
final class Arrival {
  record Place(Directory directory, String observation) {}

  enum Verdict {
    NONE_YET,
    INCOMPLETE,
    COMPLETE
  }

  final Place place;
  final Set<WatchedFile> files;
  private final Instant since;
  Verdict verdict = Verdict.NONE_YET;

  /** Those that share its run, itself included. */
  List<Arrival> party = List.of(this);

  /** Files that have had a run, which gave nothing for want of the new ones. */
  List<WatchedFile> borrowed = List.of();

  Instant notBefore = Instant.MIN;
  Optional<String> refusal = Optional.empty();

  Arrival(Place place, Set<WatchedFile> files, Instant since) {
    this.place = place;
    this.files = files;
    this.since = since;
  }

  boolean hasBeenStill(Duration time, Instant now) {
    return !now.isBefore(since.plus(time));
  }

  /** Those that are not in transit. */
  List<WatchedFile> named() {
    return files.stream().filter(file -> !FileNames.isHidden(nameOf(file))).toList();
  }

  List<WatchedFile> inTransit() {
    return files.stream().filter(file -> FileNames.isHidden(nameOf(file))).toList();
  }

  boolean isInTransit() {
    return !inTransit().isEmpty();
  }

  /** Where files of its directory are. */
  List<Path> locate(List<WatchedFile> some) {
    return some.stream().map(this::locate).toList();
  }

  Path locate(WatchedFile file) {
    return place.directory().path().resolve(nameOf(file));
  }

  void forgetVerdict() {
    verdict = Verdict.NONE_YET;
    party = List.of(this);
    borrowed = List.of();
  }

  private static String nameOf(WatchedFile file) {
    return file.path().substring(file.path().lastIndexOf('/') + 1);
  }
}
