package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.OverviewView.AttachmentView;
import dev.trimtab.delegates.loop.OverviewView.FactsView;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** What plans show as a whole. The old host holds 8 GiB, and each move takes 1 GiB off it. */
class OverviewProcessTest extends ProcessTest {
  private static final Map<String, String> TEAMS = Map.of("cluster", "teams");

  @Test
  void eachGroupSeesItsOwnFiguresAndNoOtherGroupsNames() {
    present("shop/a", "shop/b", "web/a");

    List<Plan> plans = store.plans().ofRun(start(ShardMoves.NAME, TEAMS).getId());

    OverviewView shop = OverviewView.of(plans.get(0), store);
    OverviewView rest = OverviewView.of(plans.get(1), store);
    assertThat(shop.figures().get(0).after()).contains(6.0);
    assertThat(loadsAfter(shop)).containsExactly(6.0, 2.0);
    assertThat(shop.facts()).map(FactsView::title).containsExactly("shop/a", "shop/b");
    assertThat(shop.shortfalls())
        .containsExactly(new Shortfall("Must stay", List.of(new Skip("shop/db", "A disk.")), 1));
    assertThat(Json.write(shop)).doesNotContain("web/");
    assertThat(rest.figures().get(0).after()).contains(7.0);
    assertThat(rest.attachments()).map(AttachmentView::text).containsExactly("for web/a");
    assertThat(Json.write(rest)).doesNotContain("shop/");
  }

  @Test
  void aFileThatSpansTwoGroupsIsShownToNeither() {
    shards.want("shop/a", "web/a");
    Attachment both = new Attachment("all.yaml", "both", List.of("shop/a", "web/a"));
    shards.presenter = targets -> Overview.NONE.with(List.of(both));

    ProcessInstance run = start(ShardMoves.NAME, TEAMS);

    assertThat(store.plans().ofRun(run.getId())).isEmpty();
    assertThat(runtime.createIncidentQuery().singleResult().getIncidentMessage())
        .contains("start one for each namespace");
  }

  @Test
  void aStandingApprovalLeavesEachPlanItsOwnFigures() {
    Map<String, String> terms = Map.of("kind", ShardMoves.NAME, "cluster", SHARD_CLUSTER);
    decide(start(StandingRequest.PROCESS, terms), "approver", "approve");
    present("a", "b-huge", "c");

    assertThat(store.plans().ofRun(startMoves().getId()))
        .map(plan -> OverviewView.of(plan, store).figures().get(0).after().orElseThrow())
        .containsExactly(6.0, 7.0);
  }

  @Test
  void aStandingApprovalTakesNoSelectionThatItsKindWouldPassOver() {
    Map<String, String> terms =
        Map.of("kind", ShardMoves.NAME, "cluster", SHARD_CLUSTER, "selector", "tier=web");

    assertRefused(400, "'selector' means nothing", () -> start(StandingRequest.PROCESS, terms));
  }

  @Test
  void whatIsExcludedOrRevertedCountsForNoHostAndWithdrawsTheFigures() {
    present("a", "b", "c");
    ProcessInstance run = startMoves();
    answer(run, "approver", Map.of("decision", "approve", "excluded", "3"));
    letItFinish();

    OverviewView partial = OverviewView.of(plan(run), store);
    assertThat(partial.figures().get(0).after()).isEmpty();
    assertThat(partial.figures().get(0).afterAll()).isEqualTo(5);
    assertThat(loadsAfter(partial)).containsExactly(6.0, 2.0);

    ProcessInstance revert = start("revert-plan", Map.of("planId", plan(run).id(), "actions", "2"));
    OverviewView back = OverviewView.of(plan(revert), store);
    assertThat(back.figures()).isEmpty();
    assertThat(back.loads()).isEmpty();
    assertThat(back.attachments()).map(AttachmentView::text).containsExactly("for b");
    approve(revert);
    letItFinish();
    assertThat(OverviewView.of(plan(run), store).leftOut()).containsExactly(2, 3);
  }

  @Test
  void aFileThatIsAlteredAfterTheApprovalStopsThePlan() {
    present("a");
    ProcessInstance run = startMoves();
    String task = task(run).getId();
    as(
        "approver",
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(task, Map.of("decision", "approve"), false));
    jdbc.update("update trimtab_attachment set content = replace(content, 'for a', 'other')");
    runJobs();

    assertThat(incident(run)).contains("differs from what was approved");
    assertThat(store.overviews().attachedText(fileOf("a").digest())).isEmpty();
    assertThat(shards.writes).isEmpty();
  }

  private void present(String... names) {
    shards.want(names);
    List<String> all = List.of(names);
    HostLoads loads =
        new HostLoads(
            List.of(new HostLoads.Resource("Disk", "GiB")),
            List.of(host(ShardMoves.OLD, 8), host(ShardMoves.NEW, 0)),
            all.stream().flatMap(OverviewProcessTest::shiftsOf).toList());
    List<Skip> staying = List.of(new Skip("shop/db", "A disk."), new Skip("web/db", "A disk."));
    shards.presenter =
        targets ->
            new Overview(
                List.of(new Figure("Heat", 8, 8 - targets.size(), "", "Less is better.")),
                Optional.of(loads),
                all.stream().map(name -> new Facts(name, List.of(name), List.of())).toList(),
                all.stream().map(OverviewProcessTest::fileOf).toList(),
                List.of(new Shortfall("Must stay", staying)));
  }

  private static HostLoads.Host host(String name, double used) {
    return new HostLoads.Host(name, List.of(10.0), List.of(used), Optional.empty());
  }

  private static Stream<HostLoads.Shift> shiftsOf(String shard) {
    return Stream.of(
        new HostLoads.Shift(shard, ShardMoves.OLD, List.of(-1.0)),
        new HostLoads.Shift(shard, ShardMoves.NEW, List.of(1.0)));
  }

  private static Attachment fileOf(String shard) {
    return new Attachment("shard.yaml", "for " + shard, List.of(shard));
  }

  private static List<Double> loadsAfter(OverviewView view) {
    return view.loads().orElseThrow().hosts().stream().map(host -> host.after().get(0)).toList();
  }
}
