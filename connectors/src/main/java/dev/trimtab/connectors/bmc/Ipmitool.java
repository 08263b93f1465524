package dev.trimtab.connectors.bmc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.calls.SideBySide;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs ipmitool against one BMC. */
record Ipmitool(String program, Bmc bmc) {
  /** The longest sensor lists have about 50 kB. */
  private static final int MOST_BYTES = 1 << 20;

  private static final int LONGEST_PASSWORD = 20;

  record Output(boolean succeeded, String text, String errors) {}

  Output run(int cipher, String password, Deadline deadline, String... command) {
    deadline.millisOrFail();
    Process process = start(cipher, password, command);
    try {
      process.getOutputStream().close();
      Future<String> text = drain(process.getInputStream());
      Future<String> errors = drain(process.getErrorStream());
      String said = text.get(deadline.millisLeft(), TimeUnit.MILLISECONDS);
      String complained = errors.get(deadline.millisLeft(), TimeUnit.MILLISECONDS);
      if (!process.waitFor(deadline.millisLeft(), TimeUnit.MILLISECONDS)) {
        throw BmcFailure.silence();
      }
      return new Output(process.exitValue() == 0, said, complained);
    } catch (TimeoutException e) {
      throw BmcFailure.silence();
    } catch (IOException | ExecutionException e) {
      throw new BmcFailure("ipmitool's output broke off, or passed 1 MiB. Try it by hand.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw BmcFailure.silence();
    } finally {
      kill(process);
    }
  }

  private Process start(int cipher, String password, String... command) {
    if (password.getBytes(UTF_8).length > LONGEST_PASSWORD) {
      throw new BmcFailure("An IPMI password has at most 20 bytes. Check it, or use redfish.");
    }
    Bmc.Account account = bmc.account();
    var privilege = requireNonNullElse(bmc.settings().privilege(), BmcSettings.Privilege.USER);
    List<String> line = new ArrayList<>(List.of(program, "-I", "lanplus", "-E"));
    line.addAll(List.of("-H", account.address(), "-p", String.valueOf(account.port())));
    line.addAll(List.of("-U", account.user(), "-L", privilege.name()));
    // Two tries of two seconds for each packet: ipmitool gives a dead BMC up after 10 s.
    line.addAll(List.of("-C", String.valueOf(cipher), "-N", "2", "-R", "2"));
    line.addAll(List.of(command));
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("IPMITOOL_PASSWORD", password);
    try {
      return builder.start();
    } catch (IOException e) {
      throw new BmcFailure(
          "%s cannot be run. Install ipmitool, or give its path as power.ipmitool."
              .formatted(program));
    }
  }

  private static Future<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            byte[] bytes = stream.readNBytes(MOST_BYTES);
            if (bytes.length == MOST_BYTES) {
              throw new IOException("Too much output");
            }
            return new String(bytes, UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        SideBySide.THREADS);
  }

  /** The program may be a script around ipmitool. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
