package dev.trimtab.delegates.engine.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanFilter;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Plans, for those who asked for them, are asked about them, or oversee them. */
@RestController
@Tag(name = "Plans")
final class PlansApi {
  private final Loop loop;
  private final Store store;
  private final Callers callers;

  PlansApi(Loops loops, Callers callers) {
    this.loop = loops.independent();
    this.store = loop.store();
    this.callers = callers;
  }

  @Operation(summary = "The plans that you may see, newest first")
  @GetMapping("/api/plans")
  List<PlanView> plans(
      @RequestParam(defaultValue = "") String cluster,
      @RequestParam(defaultValue = "") String state,
      @RequestParam(defaultValue = "") String instance,
      @RequestParam(defaultValue = "false") boolean brief,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    Caller caller = callers.require();
    Options given = new Options(Map.of("cluster", cluster, "state", state, "instance", instance));
    PlanFilter filter =
        new PlanFilter(
            given.get("cluster"),
            given.choice("state", List.of(PlanState.values())),
            given.get("instance"),
            caller.oversees()
                ? Optional.empty()
                : Optional.of(new PlanFilter.Party(caller.name(), caller.groups())));
    return store.plans().list(filter, Paging.page(limit, offset)).stream()
        .map(plan -> view(plan, brief, caller))
        .toList();
  }

  @Operation(summary = "One plan, with its actions and what it skipped")
  @GetMapping("/api/plans/{id}")
  PlanView plan(@PathVariable String id, @RequestParam(defaultValue = "false") boolean brief) {
    return view(visible(id), brief, callers.require());
  }

  @Operation(summary = "A plan as a whole: figures, hosts, facts, files, and what it cannot do")
  @GetMapping("/api/plans/{id}/overview")
  OverviewView overview(@PathVariable String id) {
    Plan plan = visible(id);
    return seesEvidence(callers.require(), plan)
        ? OverviewView.of(plan, store)
        : OverviewView.of(Overview.NONE, plan, store);
  }

  @Operation(summary = "A file that is kept with a plan, such as its manifest")
  @GetMapping("/api/plans/{id}/attachments/{number}")
  ResponseEntity<byte[]> attachment(@PathVariable String id, @PathVariable int number) {
    List<Attachment> files = store.overviews().attachments(visibleInFull(id).id());
    if (number < 1 || number > files.size()) {
      throw Refusal.unknown("The plan has no file " + number + ".");
    }
    Attachment file = files.get(number - 1);
    return ResponseEntity.ok()
        .header(HttpHeaders.CONTENT_TYPE, "application/octet-stream")
        .header(
            HttpHeaders.CONTENT_DISPOSITION,
            ContentDisposition.attachment().filename(file.name(), UTF_8).build().toString())
        .body(file.text().getBytes(UTF_8));
  }

  @Operation(summary = "Who did what to one plan, newest first")
  @GetMapping("/api/plans/{id}/ledger")
  List<LedgerEntry> planLedger(
      @PathVariable String id,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    return store.ledger().list(Optional.of(visible(id).id()), Paging.page(limit, offset));
  }

  @Operation(summary = "The charts of one action, from what was known when it was planned")
  @GetMapping("/api/plans/{id}/actions/{number}/picture")
  Picture picture(@PathVariable String id, @PathVariable int number) {
    Plan plan = visibleInFull(id);
    if (number < 1 || number > store.journal().size(id)) {
      throw Refusal.unknown("The plan has no action " + number + ".");
    }
    try {
      return loop.controls(plan)
          .picture(store.journal().get(id, number), plan.origin().observedAt());
    } catch (ClusterUnavailableException e) {
      return Picture.none("The cluster " + plan.cluster() + " does not answer. Try again later.");
    }
  }

  @Operation(summary = "The names of the files that a plan can be had as")
  @GetMapping("/api/plans/{id}/downloads")
  List<String> downloads(@PathVariable String id) {
    Plan plan = visible(id);
    return seesEvidence(callers.require(), plan) ? new Downloads(loop, plan).names() : List.of();
  }

  @Operation(
      summary = "A plan's actions as a file",
      description =
          "It leaves out the actions in `excluded`, as in 2,5-9. POST takes a long list as a form"
              + " field. Patches hold only what is in place or still to be applied.")
  @RequestMapping(
      path = "/api/plans/{id}/downloads/{name}",
      method = {RequestMethod.GET, RequestMethod.POST})
  ResponseEntity<byte[]> download(
      @PathVariable String id,
      @PathVariable String name,
      @RequestParam(defaultValue = "") String excluded)
      throws IOException {
    Downloads.File file = new Downloads(loop, visibleInFull(id)).file(name, excluded);
    return ResponseEntity.ok()
        .header(HttpHeaders.CONTENT_TYPE, file.type())
        .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + name)
        .body(file.bytes());
  }

  private PlanView view(Plan plan, boolean brief, Caller caller) {
    return brief
        ? PlanView.brief(plan, store)
        : PlanView.of(plan, store, seesEvidence(caller, plan));
  }

  private boolean seesEvidence(Caller caller, Plan plan) {
    return caller.oversees()
        || caller.isAskedAbout(plan)
        || loop.kinds().stream()
            .filter(PlanKind::hasConfidentialEvidence)
            .noneMatch(kind -> kind.name().equals(plan.kind()));
  }

  private Plan visibleInFull(String id) {
    Plan plan = visible(id);
    if (!seesEvidence(callers.require(), plan)) {
      throw Refusal.forbidden("Only this plan's approvers, operators and admins may have this.");
    }
    return plan;
  }

  private Plan visible(String id) {
    return store
        .plans()
        .find(id)
        .filter(callers.require()::maySee)
        .orElseThrow(() -> Refusal.unknown("There is no such plan, or it is not yours to see."));
  }
}
