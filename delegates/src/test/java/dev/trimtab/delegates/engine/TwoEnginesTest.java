package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanFilter;
import dev.trimtab.connectors.store.Store;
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
      IdentityService identity = engines.get(0).getIdentityService();
      identity.saveUser(identity.newUser("approver"));
      identity.saveGroup(identity.newGroup("approvers"));
      identity.createMembership("approver", "approvers");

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
