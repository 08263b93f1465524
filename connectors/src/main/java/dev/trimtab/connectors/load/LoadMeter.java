package dev.trimtab.connectors.load;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Reports a worker's load with the kinds of file in hand, and holds a file back while the worker is
 * too small for it. A server that fails or cannot be reached never fails the work.
 */
public final class LoadMeter implements AutoCloseable {
  /** A file that is being worked on. Closing puts it down. */
  public interface InHand extends AutoCloseable {
    @Override
    void close();
  }

  private static final System.Logger LOG = System.getLogger(LoadMeter.class.getName());
  private static final Duration PERIOD = Duration.ofSeconds(15);

  /** At the usual period, 15 minutes: time for three plans. */
  private static final int MOST_PERIODS_TO_WAIT = 60;

  private final String worker;
  private final Gauge gauge;
  private final LoadLink link;
  private final Duration period;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final List<Map<String, String>> inHand = new CopyOnWriteArrayList<>();
  private final Set<Map<String, String>> sinceReading = new LinkedHashSet<>();

  /** Kinds that there was room for since the last reading, so that small files ask once. */
  private final Set<Map<String, String>> admitted = new LinkedHashSet<>();

  private final Set<Map<String, String>> waitedInVain = new LinkedHashSet<>();
  private Optional<LoadReport> unsent = Optional.empty();
  private boolean holdsGarbage = true;

  /** It reports when {@link #report} is called, and by itself once it has been started. */
  public LoadMeter(String worker, Gauge gauge, LoadLink link, Duration period) {
    this.worker = worker.substring(Math.max(0, worker.length() - LoadReport.LONGEST_NAME));
    this.gauge = gauge;
    this.link = link;
    this.period = period;
  }

  /** Starts measuring this process, which should be a worker and nothing else. */
  public static LoadMeter reportingTo(URI server, String user, String password, String worker) {
    return new LoadMeter(
            worker, new ProcessGauge(), new HttpLoadLink(server, user, password), PERIOD)
        .start();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // closing the timer cancels it
  public LoadMeter start() {
    timer.scheduleWithFixedDelay(
        this::report, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    return this;
  }

  /** Waits for room, which can take minutes: keep the task's lock meanwhile. */
  public InHand takeUp(Map<String, String> tags) throws InterruptedException {
    Map<String, String> kind = Kinds.of(tags);
    awaitRoom(kind);
    synchronized (this) {
      inHand.add(kind);
      sinceReading.add(kind);
    }
    return () -> inHand.remove(kind);
  }

  /** What cannot be sent goes with the next report, so that no peak is lost. One caller at once. */
  public void report() {
    try {
      LoadReport fresh = read();
      unsent = Optional.of(unsent.map(earlier -> earlier.plus(fresh)).orElse(fresh));
      link.report(unsent.get());
      unsent = Optional.empty();
    } catch (IOException | RuntimeException e) {
      LOG.log(Level.DEBUG, "The load could not be reported", e);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  /** Memory is given back first, so that the next reading does not start from the old peak. */
  private synchronized LoadReport read() {
    holdsGarbage |= !sinceReading.isEmpty();
    if (holdsGarbage && inHand.isEmpty()) {
      gauge.release();
      holdsGarbage = false;
    }
    Gauge.Used used = gauge.read();
    List<Map<String, String>> kinds = sinceReading.stream().limit(Kinds.MOST).toList();
    sinceReading.clear();
    sinceReading.addAll(inHand);
    admitted.clear();
    return new LoadReport(
        worker, seconds(used.span()), seconds(used.cpu()), used.peakBytes(), kinds);
  }

  /** If nobody resizes the workers, only the first file of a kind waits. */
  private void awaitRoom(Map<String, String> kind) throws InterruptedException {
    int patience;
    synchronized (this) {
      if (admitted.contains(kind)) {
        return;
      }
      patience = waitedInVain.contains(kind) ? 0 : MOST_PERIODS_TO_WAIT;
    }
    boolean room = hasRoomFor(kind);
    for (int waited = 0; !room && waited < patience; waited++) {
      Thread.sleep(period.toMillis());
      room = hasRoomFor(kind);
    }
    synchronized (this) {
      admitted.add(kind);
      if (room) {
        waitedInVain.remove(kind);
      } else if (waitedInVain.add(kind)) {
        LOG.log(Level.WARNING, "This worker was not resized in time for {0}, and goes on.", kind);
      }
    }
  }

  private boolean hasRoomFor(Map<String, String> kind) throws InterruptedException {
    try {
      return link.hasRoomFor(kind);
    } catch (IOException | RuntimeException e) {
      LOG.log(Level.DEBUG, "The server could not be asked for room", e);
      return true;
    }
  }

  private static double seconds(Duration time) {
    return time.toNanos() / 1e9;
  }
}
