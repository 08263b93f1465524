package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server in a process of its own, so that a test can kill it. */
record ServerProcess(Process process, URI address, Path data) {
  /** Returns once the program has printed its address, at the end of a line. */
  static ServerProcess start(Path data, Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> printed = new ArrayList<>();
    String last =
        process
            .inputReader()
            .lines()
            .peek(printed::add)
            .filter(line -> line.matches(".*http://[0-9.]+:[0-9]+"))
            .findFirst()
            .orElseThrow(() -> new AssertionError("The server did not start: " + printed));
    return new ServerProcess(process, URI.create(last.substring(last.indexOf("http://"))), data);
  }

  Client as(String user) {
    try {
      return Client.as(user, address, data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void startRun(String process, String key, String variables) {
    Client.Reply started =
        as("pipeline")
            .post(
                "/engine-rest/process-definition/key/" + process + "/start",
                "{'businessKey':'%s','variables':{%s}}".formatted(key, variables));
    assertThat(started.status()).as(started.text()).isEqualTo(200);
  }

  /** Starts a run under this business key, and waits until its plan asks for approval. */
  void propose(String process, String key, String variables) {
    startRun(process, key, variables);
    Client.Reply run = as("pipeline").settled(key);
    assertThat(run.get("waitingFor")).as(run.text()).isEqualTo("approvers");
  }

  void approve(String key) {
    Client approver = as("approver");
    Client.Reply reply = approver.answer(approver.task(key), "approve");
    assertThat(reply.status()).as(reply.text()).isEqualTo(204);
  }

  JsonNode plan(String key) {
    Client pipeline = as("pipeline");
    return pipeline
        .get("/api/plans/" + pipeline.get("/api/runs?businessKey=" + key).get("planId"))
        .json();
  }

  /** With SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }
}
