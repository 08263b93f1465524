package dev.trimtab.cli.remote;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.cli.remote.Wire.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Completes a plan's task, as Tasklist does. */
abstract class AnswerCommand extends RemoteCommand {
  record Task(String id) {}

  @Parameters(paramLabel = "PLAN", description = "Its id, or the start of it.")
  private String prefix = "";

  @Option(names = "--comment", paramLabel = "TEXT", description = "A remark for the ledger.")
  private String comment = "";

  /** {@code trimtab plans approve}. */
  @Command(name = "approve", description = "Approve a plan, or a part of it.")
  static final class Approve extends AnswerCommand {
    @Option(
        names = "--exclude",
        paramLabel = "NUMBERS",
        description = "Actions to leave out, as `plans show` numbers them: 2,5-9.")
    private List<String> excluded = new ArrayList<>();

    @Override
    public void run() {
      String numbers = String.join(",", excluded);
      RemotePlan plan = answer(Map.of("decision", "approve", "excluded", numbers));
      String without = excluded.isEmpty() ? "" : " without " + numbers;
      say("Approved %s%s. Follow it with `trimtab plans show`.".formatted(plan.id(), without));
    }
  }

  /** {@code trimtab plans reject}. */
  @Command(name = "reject", description = "Reject a plan.")
  static final class Reject extends AnswerCommand {
    @Override
    public void run() {
      say("Rejected " + answer(Map.of("decision", "reject")).id() + ".");
    }
  }

  final RemotePlan answer(Map<String, String> decision) {
    Session server = connection.open();
    RemotePlan plan = RemotePlan.find(server, prefix, true);
    requireWaiting(plan);
    Task[] tasks =
        server.get(
            "/engine-rest/task?taskDefinitionKey=approve-plan&processVariables=planId_eq_"
                + Session.encoded(plan.id()),
            Task[].class);
    if (tasks.length != 1) {
      requireWaiting(RemotePlan.find(server, plan.id(), true));
      throw notAsked(plan);
    }
    Map<String, String> variables = new HashMap<>(decision);
    variables.put("comment", comment);
    Reply reply =
        server.post(
            "/engine-rest/task/" + Session.encoded(tasks[0].id()) + "/complete",
            Session.withVariables(variables));
    if (reply.status() / 100 != 2 && !Session.problem(reply).isTrimtabs()) {
      // The engine's words for a task that is gone or is another group's would help nobody.
      requireWaiting(RemotePlan.find(server, plan.id(), true));
      if (reply.status() == HTTP_FORBIDDEN) {
        throw notAsked(plan);
      }
    }
    server.requireSuccess(reply);
    return plan;
  }

  private static void requireWaiting(RemotePlan plan) {
    if (!plan.waits()) {
      throw new Failure(
          Exit.CONFLICT,
          "The plan %s is %s, so it takes no answer. For a new plan, use `trimtab start`."
              .formatted(plan.shortId(), plan.state()));
    }
    if (plan.approverGroup().isEmpty()) {
      throw new Failure(
          Exit.CONFLICT,
          "Nobody has been asked about the plan %s yet. Try again, or look for an incident in Cockpit."
              .formatted(plan.shortId()));
    }
  }

  private static Failure notAsked(RemotePlan plan) {
    return new Failure(
        Exit.NOT_ALLOWED,
        "Only members of the group '%s' can answer this plan. Use another --user."
            .formatted(plan.approverGroup().orElse("")));
  }
}
