package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanFilter;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.task.Task;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two engines on one PostgreSQL, with their job executors running. */
@Tag("server")
class TwoEnginesTest {
  private static final List<String> TEAMS = List.of("a", "b", "c", "d", "e", "f");
  private static final PlanFilter ALL =
      new PlanFilter(Optional.empty(), Optional.empty(), Optional.empty());

  private final SharedQueue queue = new SharedQueue("shards");

  @TempDir private Path folder;

  @Test
  void theyShareTheWorkAndChangeEachTargetOnce() throws Exception {
    ShardMoves shards = PluginHost.SHARDS;
    shards.reset();
    TEAMS.forEach(team -> IntStream.range(0, 5).forEach(i -> shards.want(team + i)));
    shards.sick.add("c3");
    String url = emptyDatabase();
    try (var one = node(url, "one");
        var two = node(url, "two")) {
      List<ProcessEngine> engines =
          List.of(one.getBean(ProcessEngine.class), two.getBean(ProcessEngine.class));
      Store store = one.getBean(Stores.class).independent();
      addApprover(engines.get(0));

      // Both nodes get every start at the same moment; the business key lets one through.
      for (String team : TEAMS) {
        assertThat(
                onBoth(
                    engines,
                    "pipeline",
                    engine ->
                        engine
                            .getRuntimeService()
                            .startProcessInstanceByKey(
                                ShardMoves.NAME,
                                team,
                                Map.of("cluster", "shards", "namespace", team))))
            .containsOnlyOnce(Optional.empty())
            .anySatisfy(
                failure -> assertThat(failure.orElse("")).contains("has this businessKey already"));
      }
      // One more plan covers every target again, and contends for them.
      onBoth(
          engines,
          "pipeline",
          engine ->
              engine
                  .getRuntimeService()
                  .startProcessInstanceByKey(ShardMoves.NAME, Map.of("cluster", "shards")));
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> store.plans().list(ALL, Page.ALL).size() == TEAMS.size() + 2);
      List<Task> tasks = engines.get(0).getTaskService().createTaskQuery().list();
      assertThat(tasks).as("one waiting plan for each scope").hasSize(TEAMS.size() + 1);

      for (Task task : tasks) {
        assertThat(
                onBoth(
                    engines,
                    "approver",
                    engine ->
                        engine
                            .getTaskService()
                            .complete(task.getId(), Map.of("decision", "approve"))))
            .containsOnlyOnce(Optional.empty());
      }
      await().atMost(Duration.ofMinutes(2)).until(() -> store.runs().open().isEmpty());

      assertThat(shards.writes)
          .filteredOn(write -> !write.startsWith("c3"))
          .hasSize(29)
          .doesNotHaveDuplicates();
      assertThat(shards.hosts).containsEntry("c3", ShardMoves.OLD);
      assertThat(
              store.ledger().list(Optional.empty(), Page.ALL).stream()
                  .flatMap(entry -> entry.realised().stream())
                  .mapToDouble(Saving::amount)
                  .sum())
          .isEqualTo(29 * 8);
      assertThat(
              one.getBean(JdbcTemplate.class)
                  .queryForList("select target from trimtab_lock", String.class))
          .isEmpty();
      assertThat(engines.get(0).getHistoryService().createHistoricIncidentQuery().list()).isEmpty();
    }
  }

  @Test
  void theyShareOneQueueAndSubmitEachJobOnce() throws Exception {
    String url = emptyDatabase();
    try (var one = node(url, "one");
        var two = node(url, "two")) {
      List<ProcessEngine> engines =
          List.of(one.getBean(ProcessEngine.class), two.getBean(ProcessEngine.class));
      Store store = one.getBean(Stores.class).independent();
      SimulatedCluster cluster =
          Objects.requireNonNull(one.getBean(Clusters.class).simulated().get("shards"));
      cluster.batch().play(BatchScenario.EMPTY.withNodes(2));
      coverTiles(engines.get(0));

      // Forty jobs on sixteen processors take several rounds.
      Map<String, Object> job = Map.of("cluster", "shards", "type", "tiles", "size", 100);
      for (int i = 0; i < 20; i++) {
        assertThat(
                onBoth(
                    engines,
                    "pipeline",
                    engine ->
                        engine
                            .getRuntimeService()
                            .startProcessInstanceByKey(Dispatching.NAME, job)))
            .containsOnly(Optional.empty());
      }
      await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () -> {
                cluster.advance(Duration.ofSeconds(1));
                return store.runs().open().isEmpty();
              });

      List<String> succeeded =
          store.jobs().list(Optional.empty(), List.of(JobState.SUCCEEDED), Page.ALL).stream()
              .map(StoredJob::id)
              .toList();
      assertThat(succeeded).hasSize(40);
      assertThat(queue.reserved).containsExactlyInAnyOrderElementsOf(succeeded);
      assertThat(queue.launched).containsExactlyInAnyOrderElementsOf(succeeded);
      assertThat(engines.get(0).getHistoryService().createHistoricIncidentQuery().list()).isEmpty();
    }
  }

  private static void addApprover(ProcessEngine engine) {
    IdentityService identity = engine.getIdentityService();
    identity.saveUser(identity.newUser("approver"));
    identity.saveGroup(identity.newGroup("approvers"));
    identity.createMembership("approver", "approvers");
  }

  private static void coverTiles(ProcessEngine engine) {
    addApprover(engine);
    IdentityService identity = engine.getIdentityService();
    try {
      identity.setAuthenticatedUserId("pipeline");
      engine
          .getRuntimeService()
          .startProcessInstanceByKey(
              StandingRequest.PROCESS,
              Map.of(
                  "kind",
                  Dispatching.NAME,
                  "cluster",
                  "shards",
                  "template",
                  "tiles",
                  "maxPerHour",
                  100));
      Task task =
          await().until(engine.getTaskService().createTaskQuery()::singleResult, Objects::nonNull);
      identity.setAuthenticatedUserId("approver");
      engine.getTaskService().complete(task.getId(), Map.of("decision", "approve"));
    } finally {
      identity.clearAuthentication();
    }
  }

  /** Returns each node's failure, if it had one. */
  private static List<Optional<String>> onBoth(
      List<ProcessEngine> engines, String user, Consumer<ProcessEngine> call) throws Exception {
    CyclicBarrier together = new CyclicBarrier(engines.size());
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<Optional<String>>> calls = new ArrayList<>();
    for (ProcessEngine engine : engines) {
      calls.add(
          threads.submit(
              () -> {
                engine.getIdentityService().setAuthenticatedUserId(user);
                together.await();
                try {
                  call.accept(engine);
                  return Optional.empty();
                } catch (RuntimeException e) {
                  return Optional.of(e.toString());
                }
              }));
    }
    threads.shutdown();
    return List.of(calls.get(0).get(), calls.get(1).get());
  }

  private ConfigurableApplicationContext node(String url, String name) {
    return new SpringApplicationBuilder(PluginHost.class)
        .initializers(context -> context.getBeanFactory().addBeanPostProcessor(queue))
        .run(
            "--spring.config.location=classpath:two-engines.yml",
            "--spring.datasource.url=" + url,
            "--camunda.bpm.process-engine-name=" + name,
            "--trimtab.data=" + folder.resolve(name));
  }

  private static String emptyDatabase() {
    String url =
        Objects.requireNonNull(
            System.getenv("TRIMTAB_JDBC_URL"), "Set TRIMTAB_JDBC_URL, as .ci/run does");
    String name = "engines_" + UUID.randomUUID().toString().replace("-", "");
    Jdbi.create(url).useHandle(handle -> handle.execute("create database " + name));
    return url.replaceFirst("/\\w+\\?", "/" + name + "?");
  }
}
