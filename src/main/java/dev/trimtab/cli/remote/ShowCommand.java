package dev.trimtab.cli.remote;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.cli.Terminal;
import dev.trimtab.cli.remote.RemotePlan.Action;
import dev.trimtab.connectors.tables.TableWriter;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.Totals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code trimtab plans show}. The summary comes last, where it stays in view. */
@Command(name = "show", description = "Show a plan: its actions, their effect and what it skipped.")
final class ShowCommand extends TableCommand<Action> {
  @Parameters(paramLabel = "PLAN", description = "Its id, or the start of it.")
  private String prefix = "";

  @Override
  List<Action> show(Session server) {
    RemotePlan plan = RemotePlan.find(server, prefix, false);
    List<Action> actions = plan.actions().orElse(List.of());
    OverviewView overview =
        server.get("/api/plans/" + Session.encoded(plan.id()) + "/overview", OverviewView.class);
    OverviewText whole = new OverviewText(overview, out());
    Set<Skip> shownBelow =
        overview.shortfalls().stream().flatMap(one -> one.targets().stream()).collect(toSet());
    whole.printFiles();
    Terminal.printTable(
        List.of("Skipped", "Reason"),
        plan.skipped().orElse(List.of()).stream()
            .filter(skip -> !shownBelow.contains(skip))
            .map(skip -> List.of(skip.target(), skip.reason()))
            .toList(),
        out());
    Terminal.printTable(
        List.of("No.", "Target", "Before", "After", "Risk", "State", "Why"),
        actions.stream().map(ShowCommand::row).toList(),
        out());
    whole.printHosts();
    if (plan.reverts().isPresent() && !whole.overview().facts().isEmpty()) {
      out().println("The plan that this one takes back was about:");
    }
    whole.printFacts();
    whole.printShortfalls();
    whole.printFigures();
    summarise(plan);
    return actions;
  }

  @Override
  TableWriter<Action> columns() {
    return new TableWriter<Action>()
        .number("number", action -> BigDecimal.valueOf(action.number()))
        .number("wave", action -> BigDecimal.valueOf(action.wave()))
        .text("target", Action::target)
        .text("before", Action::beforeText)
        .text("after", Action::afterText)
        .text("risk", action -> action.risk().orElse(""))
        .text("state", Action::state)
        .text("why", Action::why)
        .text("reason", action -> action.reason().orElse(""));
  }

  private static List<String> row(Action action) {
    return List.of(
        Integer.toString(action.number()),
        action.target(),
        action.beforeText(),
        action.afterText(),
        action.risk().orElse("-"),
        action.state(),
        action.reason().orElse(action.why()));
  }

  private void summarise(RemotePlan plan) {
    say(plan.summary());
    field("Plan", plan.id());
    field("Asked by", plan.requester() + " at " + inSeconds(plan.createdAt()));
    field("State", plan.state() + plan.reason().map(": "::concat).orElse(""));
    if (plan.waits()) {
      plan.approverGroup().ifPresent(group -> field("Waits for", group));
      field("Expires", inSeconds(plan.expiresAt()));
    }
    plan.decision()
        .map(answer -> answer.approver() + answer.comment().map(": "::concat).orElse(""))
        .ifPresent(answer -> field("Answered by", answer));
    List<Saving> freed = plan.promised().stream().filter(one -> !one.measuresCost()).toList();
    if (!freed.isEmpty()) {
      field("Promised", Totals.inWords(freed));
    }
    long risky =
        plan.actions().orElse(List.of()).stream()
            .filter(action -> action.risk().equals(Optional.of("high")))
            .count();
    if (risky > 0) {
      field("High risk", risky + " of the actions");
    }
    if (!plan.realised().isEmpty()) {
      field("Realised", Totals.inWords(plan.realised()));
    }
  }

  private void field(String name, String value) {
    say("  %-12s %s".formatted(name, value));
  }
}
