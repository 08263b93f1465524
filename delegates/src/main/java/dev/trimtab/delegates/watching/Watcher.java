package dev.trimtab.delegates.watching;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.WatchedFile;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.upkeep.Starter;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.watching.Arrival.Place;
import dev.trimtab.delegates.watching.Arrival.Verdict;
import java.io.IOException;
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
import java.util.TreeMap;
import java.util.stream.Stream;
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

  private final Watch watch;
  private final Observatory observatory;
  private final Contents contents;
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
    this.contents =
        new Contents(observatory.telescopes(), Watch.optionsAmong(watch.variables().values()));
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
    List.copyOf(arrivals.keySet()).forEach(this::update);
    judgeSettled(now);
    List.copyOf(arrivals.values()).stream()
        .filter(arrival -> isDue(arrival, now))
        .limit(MOST_STARTS_PER_LOOK)
        .forEachOrdered(arrival -> start(arrival, starter));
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
  private void update(Place place) {
    Set<WatchedFile> files = Set.copyOf(place.directory().filesOf(place.observation()));
    Arrival known = arrivals.get(place);
    if (files.stream().allMatch(this::isHandled)) {
      arrivals.remove(place);
    } else if (known == null || !known.files.equals(files)) {
      arrivals.put(place, new Arrival(place, files, clock.instant()));
    }
  }

  private void judgeSettled(Instant now) {
    arrivals.values().stream()
        .filter(arrival -> !arrival.party.stream().allMatch(this::isCurrent))
        .forEach(Arrival::forgetVerdict);
    List<Arrival> settled =
        arrivals.values().stream()
            .filter(it -> it.verdict == Verdict.NONE_YET && it.hasBeenStill(watch.settle(), now))
            .limit(MOST_STARTS_PER_LOOK)
            .toList();
    settled.forEach(this::judge);
    if (watch.together() == Together.BANKS) {
      settled.stream()
          .filter(Watcher::seeksPartner)
          .map(arrival -> arrival.place.directory())
          .distinct()
          .forEach(this::joinPartners);
    }
  }

  /** A file that has given spectra is left out, or they would be published twice. */
  private void judge(Arrival arrival) {
    learnFromStore(arrival);
    List<WatchedFile> old = arrival.named().stream().filter(this::isHandled).toList();
    if (arrival.isInTransit()) {
      arrival.verdict = Verdict.INCOMPLETE;
    } else if (contents.areComplete(arrival.locate(fresh(List.of(arrival))))) {
      arrival.verdict = Verdict.COMPLETE;
    } else if (!old.isEmpty()
        && !contents.giveASpectrum(arrival.locate(old))
        && contents.areComplete(arrival.locate(arrival.named()))) {
      arrival.borrowed = old;
      arrival.verdict = Verdict.COMPLETE;
    } else {
      arrival.verdict = Verdict.INCOMPLETE;
    }
  }

  private static boolean seeksPartner(Arrival arrival) {
    return arrival.verdict == Verdict.INCOMPLETE && !arrival.isInTransit();
  }

  /** A scan's partner may be in a file of any name. */
  private void joinPartners(Directory directory) {
    Map<Path, Arrival> owners = new TreeMap<>();
    for (Arrival arrival : arrivals.values()) {
      if (arrival.place.directory().equals(directory) && seeksPartner(arrival)) {
        arrival.locate(fresh(List.of(arrival))).forEach(file -> owners.put(file, arrival));
      }
    }
    for (List<Path> related : contents.related(List.copyOf(owners.keySet()))) {
      List<Arrival> party =
          related.stream()
              .flatMap(file -> requireNonNull(owners.get(file)).party.stream())
              .distinct()
              .toList();
      Arrival first = party.get(0);
      if (party.size() > first.party.size()) {
        boolean complete = contents.areComplete(first.locate(fresh(party)));
        for (Arrival member : party) {
          member.party = party;
          member.verdict = complete ? Verdict.COMPLETE : Verdict.INCOMPLETE;
        }
      }
    }
  }

  /** What stays incomplete gets its run too, late, so that someone learns the reason. */
  private boolean isDue(Arrival arrival, Instant now) {
    if (!arrival.equals(arrival.party.get(0)) || now.isBefore(arrival.notBefore)) {
      return false;
    }
    return switch (arrival.verdict) {
      case NONE_YET -> false;
      case INCOMPLETE ->
          arrival.party.stream().allMatch(it -> it.hasBeenStill(watch.patience(), now));
      case COMPLETE -> true;
    };
  }

  private void start(Arrival first, Starter starter) {
    try {
      for (List<WatchedFile> files : runsOf(first)) {
        List<WatchedFile> fresh = files.stream().filter(file -> !isHandled(file)).toList();
        starter.startIf(
            () -> claim(fresh), Preprocessing.PROCESS, watch.variablesFor(input(first, files)));
      }
    } catch (RuntimeException failure) {
      if (!(failure.getCause() instanceof Refusal refusal)) {
        throw failure;
      }
      // The cause may pass, as an output folder that is not mounted does.
      first.refusal = Optional.ofNullable(refusal.getMessage());
      first.notBefore = clock.instant().plus(watch.settle());
      return;
    }
    for (Arrival member : first.party) {
      member.inTransit().forEach(this::remember);
      // If another node was first with some of the files, the rest are judged anew.
      learnFromStore(member);
      member.forgetVerdict();
      update(member.place);
    }
  }

  /** One run, unless its input would be too long for a variable. */
  private List<List<WatchedFile>> runsOf(Arrival first) {
    List<WatchedFile> files =
        Stream.concat(fresh(first.party).stream(), first.borrowed.stream()).toList();
    if (input(first, files).length() <= LONGEST_INPUT) {
      return files.isEmpty() ? List.of() : List.of(files);
    }
    Map<Path, WatchedFile> byPath = new TreeMap<>();
    files.forEach(file -> byPath.put(first.locate(file), file));
    return contents.related(List.copyOf(byPath.keySet())).stream()
        .map(related -> related.stream().map(path -> requireNonNull(byPath.get(path))).toList())
        .toList();
  }

  private String input(Arrival arrival, List<WatchedFile> files) {
    String list = files.stream().map(WatchedFile::path).sorted().collect(joining("\n"));
    boolean wholeFolder =
        watch.together() == Together.FOLDER && files.size() == arrival.named().size();
    return wholeFolder && list.length() > LONGEST_INPUT
        ? arrival.place.directory().name().toString()
        : list;
  }

  private boolean claim(List<WatchedFile> files) {
    return store.write(
        () -> {
          store.take(Store.Turn.WATCH);
          return store.watchedFiles().claim(files);
        });
  }

  private Reading summary() {
    long incomplete =
        arrivals.values().stream().filter(arrival -> arrival.verdict == Verdict.INCOMPLETE).count();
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

  private void learnFromStore(Arrival arrival) {
    fresh(List.of(arrival)).stream().filter(store.watchedFiles()::has).forEach(this::remember);
  }

  private List<WatchedFile> fresh(List<Arrival> party) {
    return party.stream()
        .flatMap(it -> it.named().stream())
        .filter(file -> !isHandled(file))
        .toList();
  }

  private boolean isHandled(WatchedFile file) {
    return file.equals(handled.get(file.path()));
  }

  private boolean isCurrent(Arrival arrival) {
    return arrival.equals(arrivals.get(arrival.place));
  }

  private static String unreadable(FolderPath folder) {
    return "'" + folder + "' is no folder that can be read. Create or mount it, and allow that.";
  }
}
