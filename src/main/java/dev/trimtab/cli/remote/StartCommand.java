package dev.trimtab.cli.remote;

import static dev.trimtab.cli.remote.Session.encoded;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.cli.remote.Wire.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code trimtab start}. */
@Command(name = "start", description = "Start a process on a server, and follow it if asked.")
public final class StartCommand extends RemoteCommand {
  /** Short enough for any proxy's patience. */
  private static final long LONGEST_POLL_SECONDS = 10;

  record Instance(String id) {}

  record Definition(String key) {}

  record Results(List<String> planIds) {}

  record Run(
      String process,
      String state,
      Optional<String> waitingFor,
      Optional<String> reason,
      Results results) {
    boolean isOpen() {
      return state.equals("running") || state.equals("waiting");
    }

    String inWords() {
      return (isOpen() ? "The run is " : "The run ")
          + state
          + waitingFor.map(" for "::concat).orElse("")
          + plans()
          + reason.map(": "::concat).orElse(".");
    }

    private String plans() {
      List<String> ids = results.planIds();
      return ids.isEmpty()
          ? ""
          : (ids.size() == 1 ? " (plan " : " (plans ") + String.join(", ", ids) + ")";
    }
  }

  @Parameters(index = "0", paramLabel = "KEY", description = "Such as right-size-containers.")
  private String key = "";

  @Parameters(
      index = "1..*",
      paramLabel = "NAME=VALUE",
      description =
          "Start variables, such as cluster=demo. manifest=FILE sends that file; - is standard"
              + " input.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--business-key",
      paramLabel = "TEXT",
      description = "Starts only once: a repeat finds the first run.")
  private Optional<String> businessKey = Optional.empty();

  @Option(names = "--wait", description = "Follow the run to its end. Exit 1 if it fails.")
  private boolean wait;

  @Option(
      names = "--max-wait",
      paramLabel = "SECONDS",
      description = "As --wait, but exit 7 after this long. The run goes on.")
  private Optional<Integer> maxWait = Optional.empty();

  @Override
  public void run() {
    ObjectNode body = Session.withVariables(variables());
    if (body.path("variables").path(Upload.VARIABLE) instanceof ObjectNode file) {
      Upload.replace(file);
    }
    businessKey.ifPresent(text -> body.put("businessKey", text));
    Session server = connection.open();
    String id = start(server, body);
    if (wait || maxWait.isPresent()) {
      follow(server.waitingLonger(Duration.ofSeconds(LONGEST_POLL_SECONDS)), id);
    }
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new Failure(
            Exit.BAD_INPUT, "'" + assignment + "' is not NAME=VALUE, such as cluster=demo.");
      }
      if (variables.put(parts[0], parts[1]) != null) {
        throw new Failure(Exit.BAD_INPUT, "'" + parts[0] + "' is given twice. Keep one.");
      }
    }
    return variables;
  }

  private String start(Session server, ObjectNode body) {
    Reply reply =
        server.post("/engine-rest/process-definition/key/" + encoded(key) + "/start", body);
    Session.Problem problem = Session.problem(reply);
    if (reply.status() == HTTP_CONFLICT && problem.id().isPresent()) {
      return earlier(server, problem.id().get());
    }
    if (List.of(HTTP_NOT_FOUND, HTTP_FORBIDDEN).contains(reply.status()) && !problem.isTrimtabs()) {
      throw notStartable(server);
    }
    String id = server.read(reply, Instance.class).id();
    say("Started the run " + id);
    return id;
  }

  /** A repeat is a retry, unless the key was taken by another user or for another process. */
  private String earlier(Session server, String id) {
    Reply reply = server.send("GET", "/api/runs/" + encoded(id));
    if (reply.status() == HTTP_NOT_FOUND || !server.read(reply, Run.class).process().equals(key)) {
      throw new Failure(
          Exit.CONFLICT, "Another run, " + id + ", has this business key. Choose a new one.");
    }
    say("Started nothing: this business key belongs to the run " + id);
    return id;
  }

  private Failure notStartable(Session server) {
    List<String> keys =
        Stream.of(
                server.get(
                    "/engine-rest/process-definition?latestVersion=true&startableInTasklist=true"
                        + "&startablePermissionCheck=true",
                    Definition[].class))
            .map(Definition::key)
            .sorted()
            .toList();
    return keys.isEmpty()
        ? new Failure(
            Exit.NOT_ALLOWED,
            "The user " + server.user() + " may start nothing. Use another --user.")
        : new Failure(
            Exit.BAD_INPUT,
            "There is no process '%s' to start. Use one of %s."
                .formatted(key, String.join(", ", keys)));
  }

  private void follow(Session server, String id) {
    Instant deadline = maxWait.map(Instant.now()::plusSeconds).orElse(Instant.MAX);
    String path = "/api/runs/" + encoded(id) + "?wait=";
    String said = "";
    Run run = server.get(path + 0, Run.class);
    while (run.isOpen()) {
      if (!run.inWords().equals(said)) {
        said = run.inWords();
        say(said);
      }
      Instant now = Instant.now();
      if (!now.isBefore(deadline)) {
        throw new Failure(
            Exit.STILL_RUNNING,
            "The run %s has not ended, and goes on. Raise --max-wait to see its end."
                .formatted(id));
      }
      long left = Math.max(1, deadline.getEpochSecond() - now.getEpochSecond());
      run = server.get(path + Math.min(left, LONGEST_POLL_SECONDS), Run.class);
    }
    if (!run.state().equals("succeeded")) {
      throw new Failure(Exit.RUN_FAILED, run.inWords());
    }
    say(run.inWords());
  }
}
