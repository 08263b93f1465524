package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.batch.BashWords;
import dev.trimtab.connectors.batch.Submission;

/** The request that runs a command as an application's master. */
final class Launch {
  /** What timeout(1) exits with. */
  static final int TIMED_OUT = 124;

  private Launch() {}

  static JsonNode request(String id, Submission submission) {
    ObjectNode request =
        JsonNodeFactory.instance
            .objectNode()
            .put("application-id", id)
            .put("application-name", submission.type())
            .put("application-type", Tags.OWN)
            .put("queue", submission.queue().orElse("default"))
            .put("max-app-attempts", 1);
    request
        .putObject("resource")
        .put("memory", submission.mebibytes())
        .put("vCores", submission.processors());
    request.putObject("am-container-spec").putObject("commands").put("command", line(submission));
    Tags.of(submission).all().forEach(request.putObject("application-tags").putArray("tag")::add);
    return request;
  }

  /**
   * YARN's own time limit would count the wait in its queue. In the foreground, the command stays
   * in the container's process group, which is what YARN kills.
   */
  private static String line(Submission submission) {
    return "exec timeout --foreground --kill-after=30 %s %s 1><LOG_DIR>/stdout 2><LOG_DIR>/stderr"
        .formatted(
            Math.max(1, submission.timeLimit().toSeconds()), BashWords.line(submission.command()));
  }
}
