package dev.trimtab.delegates.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests.assertThat;

import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.connectors.fits.GeneratedObservation.Flaw;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.StoredObservation.State;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.engine.worker.TaskQueue;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.observations.CalibrationJob;
import dev.trimtab.delegates.observations.CalibrationOrder;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.observations.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.camunda.bpm.engine.ExternalTaskService;
import org.camunda.bpm.engine.externaltask.LockedExternalTask;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.task.Task;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;

/** Every path of {@code preprocess-observation}, with this test as the worker. */
class ObservationProcessTest extends ProcessTest {
  private static final String WORKER = "test";

  @Autowired TrimtabSettings settings;
  @Autowired ExternalTaskService queue;

  private Path raw;
  private Path out;
  private CalibrationJob job;

  @BeforeEach
  void emptyFolders() throws IOException {
    Map<String, Path> folders = settings.observations().folders();
    for (Path folder : folders.values()) {
      FileUtils.cleanDirectory(Files.createDirectories(folder).toFile());
    }
    raw = folders.get("raw");
    out = folders.get("out");
    job = new CalibrationJob(folders);
    member("reviewer", "reviewers");
  }

  @Test
  void goodDataIsPublishedWithNobodyAsked() throws IOException {
    write("night/w3.fits", 1, Flaw.NONE);
    ProcessInstance run = preprocess("raw/night/w3.fits", "scale", "jy", "tau", "0.01");

    assertThat(run).isWaitingAt("calibrate");
    assertThat(store.observations().waitingTags().get(0)).containsEntry("OBJECT", "<b>W3</b>");
    work();

    assertThat(run).isEnded().hasPassed("inspect", "check", "publish").hasNotPassed("answer");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(status(run).cluster()).isEmpty();
    assertThat(status(run).reason()).contains("Published out/night/w3.calibrated.fits.");
    assertThat(result(run).spectra().get(0).unit()).isEqualTo("Jy");
    assertThat(result(run).spectra().get(0).tsysKelvin().orElseThrow()).isBetween(19.0, 23.0);
    assertThat(files()).containsExactly("night/w3.calibrated.fits", "night/w3.calibrated.fits.svg");
    assertThat(out.resolve("night/w3.calibrated.fits.svg"))
        .content()
        .contains("&lt;b&gt;W3", "km/s");
    assertThat(store.observations().waitingTags()).isEmpty();
  }

  @Test
  void aBatchGoesOnBesideItsBrokenFiles() throws IOException {
    write("a.fits", 1, Flaw.NONE);
    write("dead.fits", 2, Flaw.DEAD_DIODE);
    write("noisy-1.fits", 3, Flaw.NOISY);
    write("noisy-2.fits", 4, Flaw.NOISY);
    Files.writeString(raw.resolve("text.fits"), "no FITS");
    Files.createSymbolicLink(raw.resolve("way-out.fits"), out);
    ProcessInstance run = preprocess("raw");
    work();

    assertThat(files()).contains("a.calibrated.fits");
    review(run, "reviewer", "decision", "accept");
    review(run, "reviewer", "decision", "discard");

    assertThat(run).isEnded().hasPassed("unreadable", "broken", "discarded", "published");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(run).reason().orElseThrow())
        .startsWith("6 observations: 2 published, 1 discarded, 3 failed.");
    assertThat(status(run).results().observations())
        .filteredOn(result -> result.state() == State.FAILED)
        .map(result -> result.reason().orElseThrow())
        .satisfiesExactly(
            reason -> assertThat(reason).contains("diode"),
            reason -> assertThat(reason).startsWith("raw/text.fits: "),
            reason -> assertThat(reason).contains("goes through a link"))
        .noneMatch(reason -> reason.contains(settings.data()));
    assertThat(files()).hasSize(4);
  }

  @Test
  void doubtfulDataWaitsForAReviewerWhoseAnswerIsRecorded() throws IOException {
    ProcessInstance run = doubtful();

    assertThat(run).isWaitingAt("review-observation").task().hasCandidateGroup("reviewers");
    assertThat(status(run).waitingFor()).contains("reviewers");
    assertThat(status(run).reason().orElseThrow()).contains("radiometer equation");
    assertThat(files()).allMatch(file -> file.startsWith(".trimtab-staging"));
    assertThat(jdbc.queryForList("select channel from trimtab_notice", String.class))
        .containsExactlyInAnyOrder("chat", "inbox");
    assertRefused(403, "reviewers", () -> review(run, "approver", "decision", "accept"));
    review(run, "reviewer", "decision", "accept", "comment", "The line is clear.");

    assertThat(run).isEnded().hasPassed("publish");
    assertThat(result(run).reviewer()).contains("reviewer");
    assertThat(store.ledger().all())
        .singleElement()
        .satisfies(entry -> assertThat(entry.detail()).contains("raw/noisy.fits", "line is clear"))
        .extracting(LedgerEntry::actor, LedgerEntry::event)
        .containsExactly("reviewer", "observation-accepted");
  }

  @Test
  void aRedoChangesOnlyTheOptionsThatItNamesAndADiscardKeepsTheInput() throws IOException {
    write("noisy.fits", 1, Flaw.NOISY);
    ProcessInstance run = preprocess("raw/noisy.fits", "smooth", "2", "baseline", "1", "tau", "1");
    work();

    assertRefused(400, "smooth", () -> review(run, "reviewer", "decision", "redo", "smooth", "x"));
    review(run, "reviewer", "decision", "redo", "smooth", "4", "baseline", "");
    assertThat(run).isWaitingAt("calibrate");
    work();
    assertThat(result(run).options()).isEqualTo(Map.of("smooth", "4", "tau", "1"));
    review(run, "reviewer", "decision", "discard");

    assertThat(run).isEnded().hasPassed("discarded").hasNotPassed("publish");
    assertThat(status(run).reason()).contains("The result was discarded by reviewer.");
    assertThat(store.ledger().all())
        .extracting(LedgerEntry::actor, LedgerEntry::event)
        .containsExactly(
            tuple("reviewer", "observation-redone"), tuple("reviewer", "observation-discarded"));
    assertThat(files()).isEmpty();
    assertThat(raw.resolve("noisy.fits")).isNotEmptyFile();
  }

  @Test
  void aFailedRedoBringsBackTheResultUnderReview() throws IOException {
    ProcessInstance run = doubtful();
    Result before = result(run);

    assertRefused(400, "tau", () -> review(run, "reviewer", "decision", "redo", "scale", "jy"));
    for (String absentScan : List.of("98", "99")) {
      review(run, "reviewer", "decision", "redo", "scan", absentScan);
      work();
    }

    assertThat(run).isWaitingAt("review-observation");
    assertThat(status(run).reason().orElseThrow()).contains("The redo failed");
    assertThat(result(run).failedRedo().orElseThrow()).contains("raw/noisy.fits");
    assertThat(result(run))
        .usingRecursiveComparison()
        .ignoringFields("failedRedo")
        .isEqualTo(before);
    review(run, "reviewer", "decision", "accept");
    assertThat(files()).containsExactly("noisy.calibrated.fits", "noisy.calibrated.fits.svg");
  }

  @Test
  void aLostPairIsADoubtAndIsNamedInTheRunsReason() throws IOException {
    Path file = new GeneratedObservation(1).pairs(2).write(raw.resolve("a.fits"));
    Path dead =
        new GeneratedObservation(1)
            .session("LATER", Instant.parse("2025-01-01T06:00:00Z"), 11)
            .flaw(Flaw.DEAD_DIODE)
            .write(raw.resolve("dead.fits"));
    String tables = Files.readString(dead, ISO_8859_1);
    Files.writeString(file, tables.substring(tables.indexOf("XTENSION")), ISO_8859_1, APPEND);
    ProcessInstance run = preprocess("raw/a.fits");
    work();

    assertThat(run).isWaitingAt("review-observation");
    assertThat(result(run).spectrumCount()).isEqualTo(2);
    assertThat(result(run).losses()).singleElement().asString().contains("11", "diode");
    assertThat(status(run).reason().orElseThrow()).contains("Not calibrated: ");
    review(run, "reviewer", "decision", "accept");
    assertThat(status(run).reason().orElseThrow())
        .startsWith("Published out/a.calibrated.fits. It lost spectra.")
        .contains("diode");
  }

  @Test
  void theLongestNameIsCutToFitEvenWithAnId() throws IOException {
    String name = "x".repeat(250) + ".fits";
    Files.move(new GeneratedObservation(1).write(raw.resolve("a.fits")), raw.resolve(name));
    preprocess("raw/" + name);
    preprocess("raw/" + name);
    work();

    assertThat(files()).hasSize(4).allMatch(file -> file.startsWith("x".repeat(190) + ".calib"));
  }

  @Test
  void aFileThatKillsFourWorkersIsAnIncident() throws IOException {
    write("a.fits", 1, Flaw.NONE);
    ProcessInstance run = preprocess("raw/a.fits");
    queue.lock(fetch().get(0).getId(), WORKER, TaskQueue.NO_TIME.toMillis());
    passWallTime(Duration.ofSeconds(1));
    LockedExternalTask handedBack = fetch().get(0);
    assertThat(handedBack.getRetries()).isNull();
    queue.handleFailure(handedBack.getId(), WORKER, "This is not counted twice.", 4, 0);
    passWallTime(Duration.ofSeconds(1));
    String task = "";
    for (int triesLeft = 4; triesLeft > 0; triesLeft--) {
      LockedExternalTask held = fetch().get(0);
      assertThat(held.getRetries()).isEqualTo(triesLeft);
      task = held.getId();
      passWallTime(Duration.ofMinutes(2));
    }

    assertThat(fetch()).isEmpty();
    assertThat(status(run).waitingFor()).contains("operators");
    assertThat(status(run).reason().orElseThrow()).startsWith("The worker test fell silent");
    queue.setRetries(task, 1);
    work();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"observation", "output", "input", "nrOfInstances", "loopCounter"})
  void neitherAWorkerNorAReviewerSetsAnotherVariable(String name) throws IOException {
    write("noisy.fits", 1, Flaw.NOISY);
    ProcessInstance run = preprocess("raw/noisy.fits");
    LockedExternalTask task = fetch().get(0);
    Map<String, Object> result = Map.copyOf(job.run(order(task)));
    Map<String, Object> other = Map.of(name, "out/other.fits");

    assertRefused(400, name, () -> queue.complete(task.getId(), WORKER, result, other));
    assertRefused(400, name, () -> queue.complete(task.getId(), WORKER, other, result));
    assertThatThrownBy(() -> queue.handleFailure(task.getId(), WORKER, "", "", 1, 0, other, null))
        .hasMessageContaining("takes no variables");
    assertThatThrownBy(() -> queue.handleBpmnError(task.getId(), WORKER, "any"))
        .hasMessageContaining("no BPMN error");
    queue.complete(task.getId(), WORKER, null, result);
    runJobs();

    assertRefused(400, name, () -> review(run, "reviewer", "decision", "accept", name, "x"));
    assertThat(run).isWaitingAt("review-observation");
  }

  @Test
  void aTokenMovedPastTheReviewPublishesNothing() throws IOException {
    ProcessInstance run = doubtful();

    assertThatThrownBy(
            () ->
                runtime
                    .createProcessInstanceModification(run.getId())
                    .startBeforeActivity("publish")
                    .execute())
        .hasMessageContaining("was not accepted");
  }

  @Test
  void aLateWorkerLeavesNoSecondOutput() throws IOException {
    write("a.fits", 1, Flaw.NONE);
    ProcessInstance run = preprocess("raw/a.fits");
    CalibrationOrder order = order(fetch().get(0));
    job.run(order);
    passWallTime(Duration.ofMinutes(2));
    work();

    assertThat(run).isEnded();
    assertThatThrownBy(() -> job.run(order)).isInstanceOf(Impasse.class);
    assertThat(files()).containsExactly("a.calibrated.fits", "a.calibrated.fits.svg");
  }

  @Test
  void aWorkersTroubleIsAnIncidentThatCanBeRetried() throws IOException {
    write("a.fits", 1, Flaw.NONE);
    ProcessInstance run = preprocess("raw/a.fits");
    LockedExternalTask task = fetch().get(0);
    Path emptyMount = Files.createDirectory(out.resolve("empty"));

    assertThatThrownBy(
            () -> new CalibrationJob(Map.of("raw", emptyMount, "out", out)).run(order(task)))
        .isInstanceOf(Impasse.class)
        .hasMessageContaining("raw/a.fits is missing");
    queue.handleFailure(task.getId(), WORKER, "The disk is full.", 0, 0);
    assertThat(status(run).waitingFor()).contains("operators");
    assertThat(status(run).reason()).contains("The disk is full.");
    assertThat(jdbc.queryForList("select event from trimtab_notice", String.class))
        .containsOnly("INCIDENT");
    queue.setRetries(task.getId(), 1);
    work();

    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @Test
  void noResultReplacesAnother() throws IOException {
    write("a.fits", 1, Flaw.NONE);
    preprocess("raw/a.fits");
    preprocess("raw/a.fits");
    List<ProcessInstance> named =
        Stream.generate(() -> preprocess("raw/a.fits", "output", "out/b.fits")).limit(2).toList();
    work();

    assertThat(files()).filteredOn(file -> file.endsWith(".fits")).hasSize(3);
    assertThat(named)
        .map(run -> status(run).reason().orElseThrow())
        .containsExactlyInAnyOrder(
            "Published out/b.fits.",
            "out/b.fits exists already, and is never replaced. Name another output.");
    assertRefused(400, "exists already", () -> preprocess("raw/a.fits", "output", "out/b.fits"));
  }

  @Test
  void aCancelledOrDeletedRunLeavesNothingStaged() throws IOException {
    ProcessInstance cancelled = doubtful();
    board.cancel(store.runs().find(cancelled.getId()).orElseThrow(), new Caller("me", Set.of()));

    assertThat(result(cancelled).state()).isEqualTo(State.CANCELLED);
    assertThat(files()).isEmpty();

    runtime.deleteProcessInstance(preprocess("raw/noisy.fits").getId(), "in Cockpit", true);
    housekeeping.tidy();

    assertThat(files()).isEmpty();
    assertThat(store.observations().waitingTags()).isEmpty();
  }

  @Test
  void aFolderWithNothingToDoEndsItsRunWithTheReason() throws IOException {
    ProcessInstance empty = preprocess("raw");
    write("a.fits", 1, Flaw.NONE);
    write("b.fits", 2, Flaw.NONE);
    ProcessInstance twoIntoOne = preprocess("raw", "output", "out/one.fits");

    assertThat(empty).isEnded();
    assertThat(status(empty).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(empty).reason().orElseThrow()).contains("holds no FITS file");
    assertThat(status(twoIntoOne).reason().orElseThrow()).contains("must be a folder");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /raw/a.fits           | tau       | 0           | outside the configured folders
          raw/../out            | tau       | 0           | outside the configured folders
          out                   | tau       | 0           | not one of the configured folders
          raw/missing.fits      | tau       | 0           | no file or folder raw/missing.fits
          raw/link/there.fits   | tau       | 0           | goes through a link
          raw/link/missing.fits | tau       | 0           | goes through a link
          raw/a.fits            | output    | raw/a.fits  | not one of the configured folders
          raw/a.fits            | output    | out/link/a.fits | goes through a link
          raw/a.fits            | output    | out/there.fits/a | is a file
          raw/a.fits            | tau       | -1          | tau
          raw/a.fits            | scale     | ta*         | tau
          raw/a.fits            | telescope | arecibo     | gbt, nanshan
          raw/a.fits            | cluster   | shards      | not known here
          """)
  void aBadStartIsRefusedWithItsCause(String input, String name, String value, String cause)
      throws IOException {
    Files.createFile(raw.resolve("a.fits"));
    Files.createFile(out.resolve("there.fits"));
    Files.createSymbolicLink(raw.resolve("link"), out);
    Files.createSymbolicLink(out.resolve("link"), raw);

    assertRefused(400, cause, () -> preprocess(input, name, value));
    assertThat(store.runs().open()).isEmpty();
  }

  private void write(String name, long seed, Flaw flaw) throws IOException {
    Files.createDirectories(raw.resolve(name).getParent());
    new GeneratedObservation(seed).object("<b>W3</b>").flaw(flaw).write(raw.resolve(name));
  }

  private ProcessInstance doubtful() throws IOException {
    write("noisy.fits", 1, Flaw.NOISY);
    ProcessInstance run = preprocess("raw/noisy.fits");
    work();
    return run;
  }

  private ProcessInstance preprocess(String input, String... namesAndValues) {
    Map<String, String> variables = pairs(namesAndValues);
    variables.put("input", input);
    return start(Preprocessing.PROCESS, variables);
  }

  private List<LockedExternalTask> fetch() {
    return queue
        .fetchAndLock()
        .workerId(WORKER)
        .maxTasks(10)
        .subscribe()
        .topic(CalibrationJob.TOPIC, 60_000)
        .execute();
  }

  private CalibrationOrder order(LockedExternalTask task) {
    String staging = task.getVariables().getValue(CalibrationJob.STAGING, String.class);
    return job.order(Map.of(CalibrationJob.STAGING, staging));
  }

  private void work() {
    fetch().forEach(task -> queue.complete(task.getId(), WORKER, Map.copyOf(job.run(order(task)))));
    runJobs();
  }

  private void review(ProcessInstance run, String user, String... namesAndValues) {
    Task task =
        engine.getTaskService().createTaskQuery().processInstanceId(run.getId()).list().get(0);
    Map<String, Object> answer = Map.copyOf(pairs(namesAndValues));
    as(
        user,
        () -> engine.getTaskService().completeWithVariablesInReturn(task.getId(), answer, false));
    runJobs();
  }

  private Result result(ProcessInstance run) {
    return status(run).results().observations().get(0);
  }

  /** Every file in the output folder, the staged ones too. */
  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      return all.filter(Files::isRegularFile)
          .map(file -> out.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static Map<String, String> pairs(String... namesAndValues) {
    Map<String, String> pairs = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      pairs.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return pairs;
  }
}
