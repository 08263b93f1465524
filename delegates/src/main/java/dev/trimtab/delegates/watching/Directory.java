package dev.trimtab.delegates.watching;

import dev.trimtab.connectors.store.WatchedFile;
import dev.trimtab.delegates.observations.FolderPath;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is known of one directory. While it does not change, a look costs one call to the disk. */
final class Directory {
  /** Its time may be too coarse to show a second change soon after the first. */
  private static final Duration COARSEST_TIME = Duration.ofSeconds(3);

  private final Path path;
  private final FolderPath name;
  private final Together together;
  private final Set<String> entries = new HashSet<>();
  private final Map<String, Directory> children = new TreeMap<>();
  private final Map<String, List<String>> observations = new TreeMap<>();
  private @Nullable FileTime modified;
  private Instant listUntil = Instant.MAX;

  Directory(Path path, FolderPath name, Together together) {
    this.path = path;
    this.name = name;
    this.together = together;
  }

  Path path() {
    return path;
  }

  FolderPath name() {
    return name;
  }

  int size() {
    return entries.size();
  }

  Collection<Directory> children() {
    return children.values();
  }

  /** Returns the observations that have a new file, or all of them if the look is thorough. */
  Collection<String> refresh(Instant now, boolean thorough) throws IOException {
    FileTime time = Files.getLastModifiedTime(path);
    boolean changed = !time.equals(modified);
    if (!changed && !thorough && listUntil.equals(Instant.MIN)) {
      return List.of();
    }
    Set<String> listed = list();
    modified = time;
    if (changed) {
      listUntil = now.plus(COARSEST_TIME);
    } else if (now.isAfter(listUntil)) {
      listUntil = Instant.MIN;
    }
    entries.stream().filter(entry -> !listed.contains(entry)).toList().forEach(this::forget);
    listed.removeAll(entries);
    List<String> touched = listed.stream().flatMap(entry -> learn(entry).stream()).toList();
    return thorough ? observations.keySet() : touched;
  }

  /** An observation's files as they are now, those in transit included. */
  List<WatchedFile> filesOf(String observation) {
    List<WatchedFile> files = new ArrayList<>();
    for (String entry : observations.getOrDefault(observation, List.of())) {
      attributes(entry)
          .filter(BasicFileAttributes::isRegularFile)
          .map(
              file ->
                  new WatchedFile(
                      name + "/" + entry, file.size(), file.lastModifiedTime().toMillis()))
          .ifPresent(files::add);
    }
    return files;
  }

  private Set<String> list() throws IOException {
    Set<String> listed = new HashSet<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(path)) {
      listing.forEach(entry -> listed.add(entry.getFileName().toString()));
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return listed;
  }

  private Optional<String> learn(String entry) {
    entries.add(entry);
    if (Files.isDirectory(path.resolve(entry), LinkOption.NOFOLLOW_LINKS)) {
      if (!FileNames.isHidden(entry)) {
        children.put(entry, new Directory(path.resolve(entry), name.child(entry), together));
      }
      return Optional.empty();
    }
    Optional<String> observation = observationOf(entry);
    observation.ifPresent(
        key -> observations.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(entry));
    return observation;
  }

  private void forget(String entry) {
    entries.remove(entry);
    children.remove(entry);
    observationOf(entry)
        .ifPresent(
            key ->
                observations.computeIfPresent(
                    key, (unused, files) -> files.remove(entry) && files.isEmpty() ? null : files));
  }

  private Optional<String> observationOf(String entry) {
    return FileNames.eventual(entry).map(together::observationOf);
  }

  private Optional<BasicFileAttributes> attributes(String entry) {
    try {
      return Optional.of(Files.readAttributes(path.resolve(entry), BasicFileAttributes.class));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
