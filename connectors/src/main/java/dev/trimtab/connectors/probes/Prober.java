package dev.trimtab.connectors.probes;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs probes side by side, gives each a time-out, and remembers the outcomes briefly. */
public final class Prober {
  private static final Duration TIME_OUT = Duration.ofSeconds(5);
  private static final Duration FRESH_FOR = Duration.ofSeconds(5);

  private final List<Slot> slots;
  private final InstantSource wall;
  private final Duration timeOut;

  public Prober(List<? extends ProbeSource> sources) {
    this(sources, InstantSource.system(), TIME_OUT);
  }

  Prober(List<? extends ProbeSource> sources, InstantSource wall, Duration timeOut) {
    this.slots = sources.stream().flatMap(one -> one.probes().stream()).map(Slot::new).toList();
    this.wall = wall;
    this.timeOut = timeOut;
  }

  /** Fresh outcomes. However many probes hang, it waits only for the longest time-out. */
  public List<ConnectorHealth> current() {
    List<CompletableFuture<ConnectorHealth>> started = slots.stream().map(Slot::fresh).toList();
    return started.stream().map(CompletableFuture::join).toList();
  }

  /** The outcomes that are known already. It never waits, and renews them for the next call. */
  public List<ConnectorHealth> latest() {
    return slots.stream().flatMap(Slot::latest).toList();
  }

  private final class Slot {
    private final Probe probe;
    private @Nullable CompletableFuture<Reading> look;
    private @Nullable CompletableFuture<ConnectorHealth> outcome;
    private @Nullable ConnectorHealth before;

    Slot(Probe probe) {
      this.probe = probe;
    }

    synchronized Stream<ConnectorHealth> latest() {
      return Stream.ofNullable(fresh().getNow(before));
    }

    synchronized CompletableFuture<ConnectorHealth> fresh() {
      if (outcome != null && (!outcome.isDone() || isFresh(outcome.join().checkedAt()))) {
        return outcome;
      }
      before = outcome == null ? null : outcome.join();
      // A look that hangs is awaited again, so that threads do not pile up behind it.
      if (look == null || look.isDone()) {
        look = CompletableFuture.supplyAsync(this::read, Slot::inBackground);
      }
      Duration patience = timeOut.plus(probe.extraTime());
      Reading silence =
          Reading.down(
              "No answer within %d s. Check that it runs and can be reached."
                  .formatted(patience.toSeconds()));
      outcome =
          look.copy()
              .exceptionally(error -> Reading.down("The probe broke: " + error.getCause()))
              .completeOnTimeout(silence, patience.toMillis(), TimeUnit.MILLISECONDS)
              .thenApply(reading -> ConnectorHealth.of(probe, reading, wall.instant()));
      return outcome;
    }

    private boolean isFresh(Instant checkedAt) {
      return Duration.between(checkedAt, wall.instant()).abs().compareTo(FRESH_FOR) < 0;
    }

    private Reading read() {
      try {
        return probe.look().call();
      } catch (Exception e) {
        return Reading.down(Objects.toString(e.getMessage(), e.getClass().getSimpleName()));
      }
    }

    /** Never interrupted, since that would close H2's file under a probe that reads the store. */
    private static void inBackground(Runnable look) {
      Thread thread = new Thread(look, "trimtab-probe");
      thread.setDaemon(true);
      thread.start();
    }
  }
}
