package dev.trimtab.connectors.bmc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.calls.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Runs ipmitool against one BMC. */
record Ipmitool(String program, Bmc bmc) {
  /** The longest sensor lists have about 50 kB. */
  private static final int MOST_BYTES = 1 << 20;

  private static final int LONGEST_PASSWORD = 20;

  Program.Output run(int cipher, String password, Deadline deadline, String... command) {
    Duration left = Duration.ofMillis(deadline.millisOrFail());
    List<String> line = line(cipher, password, command);
    try {
      return new Program(line, Map.of("IPMITOOL_PASSWORD", password), MOST_BYTES).run("", left);
    } catch (TimeoutException e) {
      throw BmcFailure.silence();
    } catch (ExecutionException e) {
      throw new BmcFailure("ipmitool's output broke off, or passed 1 MiB. Try it by hand.");
    } catch (IOException e) {
      throw new BmcFailure(
          "%s cannot be run. Install ipmitool, or give its path as power.ipmitool."
              .formatted(program));
    }
  }

  private List<String> line(int cipher, String password, String... command) {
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
    return line;
  }
}
