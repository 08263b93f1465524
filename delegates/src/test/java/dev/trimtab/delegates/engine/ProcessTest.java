package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.runs.Housekeeping;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import jakarta.ws.rs.WebApplicationException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.ManagementService;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.camunda.bpm.engine.runtime.Job;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.task.Task;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** Walks the real models by hand: no job runs and no time passes until a test says so. */
@SpringBootTest(
    classes = PluginHost.class,
    properties = "spring.config.location=classpath:process-test.yml")
abstract class ProcessTest {
  static final String SHARD_CLUSTER = "shards";

  @Autowired ProcessEngine engine;
  @Autowired RuntimeService runtime;
  @Autowired Loops loops;
  @Autowired Clusters clusters;
  @Autowired RunBoard board;
  @Autowired Housekeeping housekeeping;
  @Autowired ShardMoves shards;
  @Autowired JdbcTemplate jdbc;

  Store store;

  @DynamicPropertySource
  static void ownFolderAndReceivers(DynamicPropertyRegistry settings) {
    String folder = "target/process-test/" + UUID.randomUUID();
    settings.add("trimtab.data", () -> folder);
    settings.add("test.webhooks", Receivers.RUNNING::url);
    settings.add("trimtab.notices.smtp.port", Receivers.RUNNING.mail.getSmtp()::getPort);
    settings.add("trimtab.notices.smtp.password", () -> Receivers.SECRET);
  }

  /** Time passes only in these, so that no test ages the workloads of another. */
  private final Set<String> inUse = new HashSet<>(Set.of(SHARD_CLUSTER));

  @BeforeEach
  void startClean() {
    BpmnAwareTests.init(engine);
    store = loops.independent().store();
    ClockUtil.reset();
    shards.reset();
    runtime
        .createProcessInstanceQuery()
        .rootProcessInstances()
        .list()
        .forEach(instance -> runtime.deleteProcessInstance(instance.getId(), "next test"));
    Stream.of(
            "lock",
            "decision",
            "skip",
            "overview",
            "attachment",
            "action",
            "plan",
            "standing",
            "model",
            "job",
            "job_prior",
            "run",
            "hold",
            "reason",
            "ledger",
            "notice",
            "channel",
            "schedule")
        .forEach(table -> jdbc.update("delete from trimtab_" + table));
    jdbc.update(
        "update trimtab_dispatcher set busy_until = ?, arrivals_held_until = null", Instant.EPOCH);
    store.pauses().set(new Pause(Pause.Mode.OFF, "test", "", Instant.EPOCH));
    member("approver", "approvers");
  }

  @AfterEach
  void resetClock() {
    ClockUtil.reset();
  }

  void member(String user, String group) {
    IdentityService identity = engine.getIdentityService();
    if (identity.createUserQuery().userId(user).count() == 0) {
      identity.saveUser(identity.newUser(user));
    }
    if (identity.createGroupQuery().groupId(group).count() == 0) {
      identity.saveGroup(identity.newGroup(group));
    }
    if (identity.createGroupQuery().groupId(group).groupMember(user).count() == 0) {
      identity.createMembership(user, group);
    }
  }

  <T> T as(String user, Supplier<T> work) {
    engine.getIdentityService().setAuthenticatedUserId(user);
    try {
      return work.get();
    } finally {
      engine.getIdentityService().clearAuthentication();
    }
  }

  /** Starts a process as the user {@code pipeline}, and lets it run until it waits. */
  ProcessInstance start(String key, Map<String, ?> variables) {
    inUse.add(Objects.toString(variables.get("cluster"), SHARD_CLUSTER));
    ProcessInstance run =
        as("pipeline", () -> runtime.startProcessInstanceByKey(key, Map.copyOf(variables)));
    runJobs();
    return run;
  }

  ProcessInstance startMoves() {
    return start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER));
  }

  ProcessInstance approvedMoves() {
    ProcessInstance run = startMoves();
    approve(run);
    return run;
  }

  void approve(ProcessInstance run) {
    answer(run, "approver", Map.of("decision", "approve"));
  }

  void answer(ProcessInstance run, String user, Map<String, String> answer) {
    as(
        user,
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(task(run).getId(), Map.copyOf(answer), false));
    runJobs();
  }

  ProcessInstance scheduled(Map<String, String> variables) {
    return scheduled(ShardMoves.NAME, variables);
  }

  ProcessInstance scheduled(String key, Map<String, String> variables) {
    inUse.add(variables.getOrDefault("cluster", SHARD_CLUSTER));
    ProcessInstance run = runtime.startProcessInstanceByKey(key, Map.copyOf(variables));
    runJobs();
    return run;
  }

  /** Answers a request for a standing approval. */
  void decide(ProcessInstance request, String user, String decision) {
    as(
        user,
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(
                    requestTask(request), Map.of("decision", decision), false));
  }

  String requestTask(ProcessInstance request) {
    return engine
        .getTaskService()
        .createTaskQuery()
        .processInstanceId(request.getId())
        .singleResult()
        .getId();
  }

  Task task(ProcessInstance run) {
    return engine
        .getTaskService()
        .createTaskQuery()
        .processInstanceId(plan(run).instanceId().orElseThrow())
        .singleResult();
  }

  /** The instance of carry-out-plan, while it runs. */
  ProcessInstance carrier(ProcessInstance run) {
    return runtime.createProcessInstanceQuery().superProcessInstanceId(run.getId()).singleResult();
  }

  Plan plan(ProcessInstance run) {
    return store.plans().find(status(run).planId().orElseThrow()).orElseThrow();
  }

  List<JournalEntry> actions(ProcessInstance run) {
    return store.journal().of(plan(run).id());
  }

  JournalEntry action(ProcessInstance run, String target) {
    return actions(run).stream()
        .filter(entry -> entry.target().equals(target))
        .findFirst()
        .orElseThrow();
  }

  /** Such as "verified undone skipped". */
  String states(ProcessInstance run) {
    return actions(run).stream().map(entry -> entry.state().toString()).collect(joining(" "));
  }

  String reason(ProcessInstance run, String target) {
    return action(run, target).reason().orElseThrow();
  }

  RunStatus status(ProcessInstance run) {
    return board.status(run.getId());
  }

  /** Runs every step that does not wait for time. A step that keeps failing becomes an incident. */
  void runJobs() {
    for (List<Job> jobs = steps(); !jobs.isEmpty(); jobs = steps()) {
      execute(jobs.get(0));
    }
  }

  /** Moves the clusters' clocks on, and lets every plan look again. */
  void pass(Duration clusterTime) {
    clusters.simulated().entrySet().stream()
        .filter(cluster -> inUse.contains(cluster.getKey()))
        .forEach(cluster -> cluster.getValue().advance(clusterTime));
    for (String timer : List.of("wait", "undo-wait")) {
      engine
          .getManagementService()
          .createJobQuery()
          .activityId(timer)
          .list()
          .forEach(this::execute);
    }
    runJobs();
  }

  void fireDueExpiry() {
    BpmnAwareTests.execute(
        engine
            .getManagementService()
            .createJobQuery()
            .activityId("expiry")
            .executable()
            .singleResult());
    runJobs();
  }

  /** One round of the branch that runs beside every plan. */
  void keepVigil() {
    BpmnAwareTests.execute(
        engine.getManagementService().createJobQuery().activityId("vigil-wait").singleResult());
  }

  void look() {
    pass(Duration.ZERO);
  }

  /** Four hours, in which any plan here that is not held up ends. */
  void letItFinish() {
    for (int i = 0; i < 24; i++) {
      pass(Duration.ofMinutes(10));
    }
  }

  void passWallTime(Duration time) {
    ClockUtil.setCurrentTime(Date.from(ClockUtil.getCurrentTime().toInstant().plus(time)));
  }

  String incident(ProcessInstance run) {
    return runtime
        .createIncidentQuery()
        .processInstanceId(carrier(run).getId())
        .singleResult()
        .getIncidentMessage();
  }

  void retry(ProcessInstance run) {
    ManagementService jobs = engine.getManagementService();
    jobs.setJobRetries(
        jobs.createJobQuery()
            .processInstanceId(carrier(run).getId())
            .noRetriesLeft()
            .singleResult()
            .getId(),
        1);
    runJobs();
  }

  static void assertRefused(int status, String message, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            WebApplicationException.class,
            refusal -> assertThat(refusal.getResponse().getStatus()).isEqualTo(status));
  }

  private List<Job> steps() {
    return engine.getManagementService().createJobQuery().messages().withRetriesLeft().list();
  }

  private void execute(Job job) {
    try {
      engine.getManagementService().executeJob(job.getId());
    } catch (RuntimeException failure) {
      assertThat(
              engine
                  .getManagementService()
                  .createJobQuery()
                  .jobId(job.getId())
                  .withException()
                  .count())
          .as("the engine has recorded %s", failure)
          .isOne();
    }
  }
}
