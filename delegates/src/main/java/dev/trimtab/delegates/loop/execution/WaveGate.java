package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ends one wave and locks the targets of the next. The first is small, and must succeed. */
public record WaveGate(Loop loop) {
  /** Returns whether there is a wave to work on. An unfinished one stays in hand. */
  public boolean open(Plan plan) {
    new Approvals(loop).require(plan);
    Store store = loop.store();
    return store.write(
        () -> {
          store.take(Store.Turn.APPLY);
          List<JournalEntry> wave = store.journal().inHand(plan.id());
          if (wave.stream().anyMatch(JournalEntry::isAttended)) {
            return true;
          }
          close(plan, wave);
          return openNext(plan);
        });
  }

  private void close(Plan plan, List<JournalEntry> wave) {
    Journal journal = loop.store().journal();
    if (!journal.hasVerifiedWave(plan.id())) {
      wave.stream()
          .filter(entry -> entry.failedAt().isPresent() && !entry.wasRefused())
          .findFirst()
          .ifPresent(
              failed ->
                  journal.skipPending(
                      plan.id(),
                      "Not tried, because action "
                          + failed.number()
                          + " of the first wave failed."));
    }
    journal.putDown(plan.id());
    loop.store().locks().free(plan);
  }

  private boolean openNext(Plan plan) {
    Store store = loop.store();
    List<JournalEntry> wave = next(plan);
    store.journal().takeInHand(wave);
    NavigableMap<String, String> others = store.locks().holders(plan.cluster());
    Set<String> own = new HashSet<>();
    for (JournalEntry entry : wave) {
      String lock = lockOf(plan, entry);
      Optional<String> holder = holderOf(lock, others);
      if (holder.isPresent()) {
        contend(plan, entry, holder.get());
      } else if (own.add(lock)) {
        store.locks().lock(plan, lock);
      }
    }
    return !wave.isEmpty();
  }

  /** The plan that has locked this path, one above it or one below it. */
  private static Optional<String> holderOf(String path, NavigableMap<String, String> holders) {
    Stream<String> above =
        IntStream.rangeClosed(1, path.length())
            .filter(end -> end == path.length() || path.charAt(end) == '/')
            .mapToObj(end -> holders.get(path.substring(0, end)));
    Stream<String> below =
        holders.subMap(path + '/', path + '/' + Character.MAX_VALUE).values().stream();
    return Stream.concat(above, below).filter(Objects::nonNull).findFirst();
  }

  private String lockOf(Plan plan, JournalEntry entry) {
    return loop.kind(plan.kind()).lockOf(entry.target());
  }

  /** What is handed over may take days, so it all goes at once, and last. */
  private List<JournalEntry> next(Plan plan) {
    List<JournalEntry> pending = loop.store().journal().pending(plan.id());
    List<JournalEntry> own = pending.stream().filter(entry -> !entry.isAwaited()).toList();
    if (own.isEmpty() || (plan.oneWave() && own.size() < pending.size())) {
      return pending;
    }
    int earliest = own.stream().mapToInt(entry -> entry.action().wave()).min().orElseThrow();
    // The planned first wave may have been excluded or skipped; what runs first is still small.
    boolean first = !plan.oneWave() && !loop.store().journal().hasVerifiedWave(plan.id());
    List<JournalEntry> core =
        own.stream()
            .filter(entry -> entry.action().wave() == earliest)
            .limit(first ? loop.apply().firstWave() : own.size())
            .toList();
    Controls<?> controls = loop.controls(plan);
    return own.stream()
        .filter(e -> core.stream().anyMatch(c -> c.number() == e.number() || controls.joins(c, e)))
        .toList();
  }

  /** Growth cannot wait for an earlier change's watch to end, so it takes the watch over. */
  private void contend(Plan plan, JournalEntry entry, String holder) {
    Optional<JournalEntry> watched =
        loop.store()
            .journal()
            .inHand(holder, entry.target())
            .filter(earlier -> earlier.state().isInPlace() && earlier.undoCause().isEmpty());
    if (entry.action().grows() && watched.isPresent()) {
      new Logbook(loop, loop.store().plans().find(holder).orElseThrow())
          .followedBy(watched.get(), plan);
      loop.store().locks().handOver(plan, lockOf(plan, entry));
    } else {
      new Logbook(loop, plan).skip(entry, "Plan " + holder + " is changing it.");
    }
  }
}
