package dev.trimtab.cli.remote;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.cli.Terminal;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.tables.TableWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code trimtab plans list}. */
@Command(name = "list", description = "List the plans that you may see, newest first.")
final class ListCommand extends TableCommand<RemotePlan> {
  @Option(names = "--cluster", paramLabel = "NAME", description = "Only this cluster's plans.")
  private String cluster = "";

  @Option(names = "--state", paramLabel = "STATE", description = "${COMPLETION-CANDIDATES}.")
  private @Nullable PlanState state;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most plans to list. Default: ${DEFAULT-VALUE}.")
  private int limit = 100;

  @Override
  List<RemotePlan> show(Session server) {
    if (limit < 1) {
      throw new Failure(Exit.BAD_INPUT, "--limit must be at least 1, got " + limit + ".");
    }
    List<RemotePlan> plans = RemotePlan.list(server, cluster, Objects.toString(state, ""), limit);
    Terminal.printTable(
        List.of("ID", "State", "Cluster", "Requester", "Created", "Summary"),
        plans.stream()
            .map(
                plan ->
                    List.of(
                        plan.shortId(),
                        plan.state(),
                        plan.cluster(),
                        plan.requester(),
                        inSeconds(plan.createdAt()),
                        plan.summary()))
            .toList(),
        out());
    if (plans.isEmpty()) {
      say("There is no such plan that " + server.user() + " may see.");
    } else if (plans.size() == limit) {
      say("There may be older plans. Raise --limit to see them.");
    }
    return plans;
  }

  @Override
  TableWriter<RemotePlan> columns() {
    return new TableWriter<RemotePlan>()
        .text("id", RemotePlan::id)
        .text("state", RemotePlan::state)
        .text("kind", RemotePlan::kind)
        .text("cluster", RemotePlan::cluster)
        .text("requester", RemotePlan::requester)
        .text("approver_group", plan -> plan.approverGroup().orElse(""))
        .text("created_at", RemotePlan::createdAt)
        .text("expires_at", RemotePlan::expiresAt)
        .text("summary", RemotePlan::summary)
        .text("reason", plan -> plan.reason().orElse(""));
  }
}
