package dev.trimtab.connectors.fits;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.fits.Calibration.Input;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Hashes the inputs on a second core while the first calibrates them. */
final class Checksums implements AutoCloseable {
  private static final String PENDING = "0".repeat(64);

  private final ExecutorService hasher =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "trimtab-checksum"));
  private final Map<Source, Future<String>> sums = new HashMap<>();

  void start(Source source) {
    sums.put(source, hasher.submit(source::sha256));
  }

  /** Stands in for an input until its checksum is known. */
  static Input pending(Source source) {
    return input(source, PENDING);
  }

  Input await(Source source) {
    try {
      return input(source, requireNonNull(sums.get(source)).get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while reading " + source.path());
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    hasher.shutdownNow();
  }

  private static Input input(Source source, String sha256) {
    return new Input(String.valueOf(source.path().getFileName()), source.storedSize(), sha256);
  }
}
