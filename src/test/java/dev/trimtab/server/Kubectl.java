package dev.trimtab.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.store.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The test cluster's admin at a terminal. It needs what .ci/services/kubernetes exports. */
final class Kubectl {
  private Kubectl() {}

  private static String variable(String name) {
    return Objects.requireNonNull(
        System.getenv(name), name + " is not set. Run .ci/services/kubernetes up.");
  }

  static JsonNode get(String namespace, String what) {
    return Json.read(run("get", what, "-n", namespace, "-o", "json"), JsonNode.class);
  }

  static Process start(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(variable("KUBECTL"), "--kubeconfig", variable("KUBECONFIG")));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  static String run(String... arguments) {
    try {
      Process kubectl = start(arguments);
      String output = new String(kubectl.getInputStream().readAllBytes(), UTF_8);
      assertThat(kubectl.onExit().join().exitValue()).as(output).isZero();
      return output.strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
