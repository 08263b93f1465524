package dev.trimtab.connectors.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a program with no shell.
 *
 * @param environment all that it gets besides PATH, since the server's own holds secrets
 * @param mostBytes of each of its two outputs
 */
public record Program(List<String> line, Map<String, String> environment, int mostBytes) {
  public record Output(boolean succeeded, String text, String errors) {}

  /**
   * Waits for its end, or kills it.
   *
   * @throws IOException if it cannot be started
   * @throws ExecutionException if its output broke off, or was too long
   * @throws TimeoutException if it took too long, or the thread was interrupted
   */
  public Output run(String input, Duration timeout)
      throws IOException, ExecutionException, TimeoutException {
    long end = System.nanoTime() + timeout.toNanos();
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      SideBySide.THREADS.execute(() -> feed(process, input));
      Future<String> text = drain(process.getInputStream());
      Future<String> errors = drain(process.getErrorStream());
      String said = text.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      String complained = errors.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (!process.waitFor(end - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        throw new TimeoutException();
      }
      return new Output(process.exitValue() == 0, said, complained);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TimeoutException();
    } finally {
      kill(process);
    }
  }

  private static void feed(Process process, String input) {
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input.getBytes(UTF_8));
    } catch (IOException e) {
      // It ended without reading, and its output says why.
    }
  }

  private Future<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            byte[] bytes = stream.readNBytes(mostBytes);
            if (bytes.length == mostBytes) {
              throw new IOException("Too much output");
            }
            return new String(bytes, UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        SideBySide.THREADS);
  }

  /** The program may be a script around another. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
