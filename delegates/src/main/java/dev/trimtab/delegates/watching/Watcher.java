package dev.trimtab.delegates.watching;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.fits.Observation;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.WatchedFile;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.upkeep.Starter;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.observations.Preprocessing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks at one folder again and again, since NFS sends no events. Every node may: the store lets
 * one of them start each run.
 */
public final class Watcher {
  /** A file can change in place, so old ones are looked at too, but only 200 a second. */
  private static final Duration REST_PER_FILE = Duration.ofMillis(5);

  private static final int MOST_STARTS_PER_LOOK = 200;
  private static final int LONGEST_INPUT = 2000;

  private record Place(Directory directory, String observation) {}

  /** An observation that has no run yet, and since when its files have been as they are. */
  private static final class Arrival {
    final Set<WatchedFile> files;
    final Instant since;
    boolean incomplete;
    Instant notBefore = Instant.MIN;
    Optional<String> refusal = Optional.empty();

    Arrival(Set<WatchedFile> files, Instant since) {
      this.files = files;
      this.since = since;
    }
  }

  private final Watch watch;
  private final Observatory observatory;
  private final Store store;
  private final InstantSource clock;
  private final Map<String, WatchedFile> handled = new HashMap<>();
  private final Map<Place, Arrival> arrivals = new LinkedHashMap<>();
  private @Nullable Directory top;
  private Instant thoroughAt = Instant.MIN;
  private Optional<String> fault = Optional.empty();
  private volatile Reading lastLook = Reading.up("It can be read.");

  /**
   * @param store joins the starter's transaction
   */
  public Watcher(Watch watch, Observatory observatory, Store store, InstantSource clock) {
    this.watch = watch;
    this.observatory = observatory;
    this.store = store;
    this.clock = clock;
  }

  public Watch watch() {
    return watch;
  }

  /** Starts a run for each observation that has become complete. One thread at a time. */
  public void look(Starter starter) {
    if (problemWithFolder().isPresent()) {
      return;
    }
    Instant now = clock.instant();
    fault = Optional.empty();
    boolean thorough = !now.isBefore(thoroughAt);
    int files = visit(top(), now, thorough);
    if (thorough) {
      thoroughAt = now.plus(REST_PER_FILE.multipliedBy(files));
    }
    int starts = 0;
    for (Place place : List.copyOf(arrivals.keySet())) {
      if (starts < MOST_STARTS_PER_LOOK && startIfComplete(place, starter)) {
        starts++;
      }
    }
    lastLook = summary();
  }

  /** Changes nothing, and needs no earlier look. */
  public Reading probe() {
    return problemWithFolder().map(Reading::down).orElse(lastLook);
  }

  private Optional<String> problemWithFolder() {
    try {
      Path folder = observatory.inputs().locate(watch.folder());
      return Files.isDirectory(folder) && Files.isReadable(folder)
          ? Optional.empty()
          : Optional.of(unreadable(watch.folder()));
    } catch (Impasse | Refusal problem) {
      return Optional.ofNullable(problem.getMessage());
    }
  }

  private Directory top() {
    Path path = observatory.inputs().locate(watch.folder());
    if (top == null || !top.path().equals(path)) {
      store.watchedFiles().under(watch.folder() + "/").forEach(this::remember);
      arrivals.clear();
      top = new Directory(path, watch.folder(), watch.together());
    }
    return top;
  }

  /** Returns how many entries there are in and below the directory. */
  private int visit(Directory directory, Instant now, boolean thorough) {
    try {
      for (String observation : directory.refresh(now, thorough)) {
        update(new Place(directory, observation));
      }
    } catch (NoSuchFileException movedAway) {
      return 0;
    } catch (IOException e) {
      fault = Optional.of(unreadable(directory.name()));
    }
    int entries = directory.size();
    for (Directory child : directory.children()) {
      entries += visit(child, now, thorough);
    }
    return entries;
  }

  /** By this node's clock: a copy may keep its original's time, and a file server has its own. */
  private Optional<Arrival> update(Place place) {
    Set<WatchedFile> files = Set.copyOf(place.directory().filesOf(place.observation()));
    if (files.stream().allMatch(file -> file.equals(handled.get(file.path())))) {
      arrivals.remove(place);
      return Optional.empty();
    }
    return Optional.of(
        arrivals.compute(
            place,
            (unused, known) ->
                known != null && known.files.equals(files)
                    ? known
                    : new Arrival(files, clock.instant())));
  }

  private boolean startIfComplete(Place place, Starter starter) {
    Arrival arrival = update(place).orElse(null);
    if (arrival == null || clock.instant().isBefore(arrival.notBefore)) {
      return false;
    }
    List<WatchedFile> named =
        arrival.files.stream().filter(file -> !FileNames.isHidden(fileName(file))).toList();
    if (arrival.refusal.isEmpty() && !isDue(arrival, place.directory(), named)) {
      return false;
    }
    try {
      starter.startIf(() -> claim(named), Preprocessing.PROCESS, variables(place, named));
    } catch (RuntimeException failure) {
      if (!(failure.getCause() instanceof Refusal refusal)) {
        throw failure;
      }
      // The cause may pass, as an output folder that is not mounted does.
      arrival.refusal = Optional.ofNullable(refusal.getMessage());
      arrival.notBefore = clock.instant().plus(watch.settle());
      return false;
    }
    arrival.files.forEach(this::remember);
    arrivals.remove(place);
    return true;
  }

  /** What stays incomplete gets its run too, late, so that someone learns the reason. */
  private boolean isDue(Arrival arrival, Directory directory, List<WatchedFile> named) {
    Duration still = Duration.between(arrival.since, clock.instant());
    if (still.compareTo(watch.patience()) >= 0) {
      return true;
    }
    if (arrival.incomplete || still.compareTo(watch.settle()) < 0) {
      return false;
    }
    arrival.incomplete =
        named.size() < arrival.files.size()
            || !isComplete(
                named.stream().map(file -> directory.path().resolve(fileName(file))).toList());
    return !arrival.incomplete;
  }

  /** The headers tell a stalled copy, and a scan whose partner has not come. */
  private boolean isComplete(List<Path> files) {
    try {
      Observation.inspect(
          files, observatory.telescopes(), Watch.optionsAmong(watch.variables().values()));
      return true;
    } catch (BadInputException | UncheckedIOException notYet) {
      return false;
    }
  }

  private boolean claim(List<WatchedFile> files) {
    return store.write(
        () -> {
          store.take(Store.Turn.WATCH);
          return store.watchedFiles().claim(files);
        });
  }

  private Options variables(Place place, List<WatchedFile> files) {
    String list = files.stream().map(WatchedFile::path).sorted().collect(joining("\n"));
    boolean byFolder = list.length() > LONGEST_INPUT && watch.together() == Together.FOLDER;
    return watch.variablesFor(byFolder ? place.directory().name().toString() : list);
  }

  private Reading summary() {
    long incomplete = arrivals.values().stream().filter(arrival -> arrival.incomplete).count();
    return arrivals.values().stream()
        .flatMap(arrival -> arrival.refusal.stream())
        .findFirst()
        .map(words -> "A file got no run: " + words)
        .or(() -> fault)
        .map(Reading::down)
        .orElse(
            Reading.up(
                "Files handled: %d. Observations arriving: %d, of which %d are incomplete."
                    .formatted(handled.size(), arrivals.size(), incomplete)));
  }

  private void remember(WatchedFile file) {
    handled.put(file.path(), file);
  }

  private static String fileName(WatchedFile file) {
    return file.path().substring(file.path().lastIndexOf('/') + 1);
  }

  private static String unreadable(FolderPath folder) {
    return "'" + folder + "' is no folder that can be read. Create or mount it, and allow that.";
  }
}
