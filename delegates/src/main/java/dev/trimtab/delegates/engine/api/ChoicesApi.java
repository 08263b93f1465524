package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.loop.planning.Reverting;
import dev.trimtab.delegates.models.Training;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.observations.Preprocessing;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.camunda.bpm.engine.RepositoryService;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What forms need to know before they ask. */
@RestController
@Tag(name = "Forms")
final class ChoicesApi {
  private static final int MOST_PLANS = 200;
  private static final DateTimeFormatter MADE =
      DateTimeFormatter.ofPattern("d MMM HH:mm 'UTC'", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  private final Loop loop;
  private final Callers callers;
  private final Observatory observatory;
  private final Training training;
  private final RepositoryService processes;

  ChoicesApi(
      Loops loops,
      Callers callers,
      RepositoryService processes,
      Observatory observatory,
      Training training) {
    this.training = training;
    this.observatory = observatory;
    this.loop = loops.independent();
    this.callers = callers;
    this.processes = processes;
  }

  @Operation(summary = "Your name and groups")
  @GetMapping("/api/me")
  Caller me() {
    return callers.require();
  }

  @Operation(
      summary = "The values to pick from, by start variable, for a process that you may start")
  @GetMapping("/api/choices/{process}")
  Map<String, List<Choice>> choices(@PathVariable String process) {
    Caller caller = callers.require();
    if (processes
            .createProcessDefinitionQuery()
            .processDefinitionKey(process)
            .startablePermissionCheck()
            .count()
        == 0) {
      throw Refusal.unknown("There is no such process, or it is not yours to start.");
    }
    Map<String, List<Choice>> choices = new TreeMap<>(ownChoices(process, caller));
    if (!Set.of(Reverting.PROCESS, Preprocessing.PROCESS).contains(process)) {
      choices.put(
          "cluster",
          loop.clusters().keySet().stream()
              .filter(cluster -> suits(process, cluster))
              .sorted()
              .map(Choice::of)
              .toList());
    }
    choices.put("notify", loop.notices().webhooks().stream().map(Choice::of).toList());
    return choices;
  }

  private boolean suits(String process, String cluster) {
    try {
      if (process.equals(Training.PROCESS)) {
        training.source().checkCluster(cluster);
      } else if (!process.equals(StandingRequest.PROCESS)) {
        loop.kind(process).checkCluster(cluster);
      }
      return true;
    } catch (Refusal unsuited) {
      return false;
    }
  }

  private Map<String, List<Choice>> ownChoices(String process, Caller caller) {
    return switch (process) {
      case Reverting.PROCESS -> Map.of(Reverting.PLAN_ID, revertible(caller));
      case StandingRequest.PROCESS -> standingChoices();
      case Training.PROCESS ->
          Map.of(
              "model",
              Stream.of(Model.values())
                  .filter(Model::learns)
                  .map(m -> Choice.of(m.toString()))
                  .toList());
      case Preprocessing.PROCESS -> observatory.choices();
      default -> loop.kind(process).choices();
    };
  }

  /** "template:create-vm:prod" has the templates of one kind in one cluster. */
  private Map<String, List<Choice>> standingChoices() {
    List<PlanKind<?, ?>> kinds =
        loop.kinds().stream()
            .filter(kind -> kind.takesCallers() && kind.fileNames().isEmpty())
            .toList();
    Map<String, List<Choice>> choices = new TreeMap<>();
    choices.put("kind", kinds.stream().map(kind -> Choice.of(kind.name())).toList());
    for (PlanKind<?, ?> kind : kinds) {
      for (String cluster : loop.clusters().keySet()) {
        choices.put("template:" + kind.name() + ":" + cluster, kind.templates(cluster));
      }
    }
    choices.values().removeIf(List::isEmpty);
    return choices;
  }

  private List<Choice> revertible(Caller caller) {
    return loop.store().plans().revertible(MOST_PLANS).stream()
        .filter(caller::maySee)
        .map(plan -> new Choice(plan.id(), MADE.format(plan.createdAt()) + " · " + plan.summary()))
        .toList();
  }
}
