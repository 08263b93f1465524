package dev.trimtab.delegates.observations;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.connectors.store.StoredObservation.State;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The steps of {@code preprocess-observation} that need no person. Each acts on what is stored. */
public record Preprocessing(Loop loop, Observatory observatory) {
  public static final String PROCESS = "preprocess-observation";
  public static final String INPUT = "input";
  public static final String OUTPUT = "output";

  private static final String UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

  public static String idOf(String runId, int position) {
    return runId + "." + (position + 1);
  }

  /** Refuses start variables that cannot work. It opens no file. */
  public void check(Options variables) {
    try {
      Request.read(variables, observatory).checkOutputIsFree(observatory.outputs());
    } catch (Impasse missingFolder) {
      throw Refusal.invalid(String.valueOf(missingFolder.getMessage()));
    }
  }

  /** Stores the run's observations, or ends it if it has none. */
  public void inspect(Run run, Options variables) {
    try {
      Request request = Request.read(variables, observatory);
      List<Survey.Find> finds = new Survey(observatory).of(request);
      store().run(() -> add(run, request, finds));
    } catch (Refusal refusal) {
      new Endings(loop).endRun(run, false, String.valueOf(refusal.getMessage()));
    }
  }

  /** Leaves the order where a worker finds it, and returns that place. */
  public FolderPath order(String id) {
    StoredObservation observation = find(id);
    Work work = Work.of(observation);
    Staging staging = Staging.of(observatory.outputs(), observation);
    CalibrationOrder order =
        new CalibrationOrder(
            staging.path(),
            work.inputs(),
            work.options(),
            store().observations().tags(id),
            observatory.telescopes(),
            observatory.quality());
    try {
      Files.createDirectories(staging.folder());
      Files.deleteIfExists(staging.file(Staging.ORDER));
      staging.write(Staging.ORDER, Json.write(order));
    } catch (IOException e) {
      throw staging.unwritable();
    }
    return staging.path();
  }

  /** Takes what a worker completed its task with. */
  public void handBack(String id, Options sent) {
    sent.allowOnly(Set.of(CalibrationJob.ATTEMPT));
    String attempt = sent.require(CalibrationJob.ATTEMPT);
    if (!attempt.matches(UUID)) {
      throw Refusal.invalid("The variable 'attempt' must be the UUID of a staged attempt.");
    }
    store().run(() -> store().observations().handBack(id, attempt));
  }

  public void checkQuality(String id) {
    StoredObservation observation = find(id);
    Staging staging = Staging.of(observatory.outputs(), observation);
    Findings findings = staging.attempt(observation.attempt().orElseThrow()).findings();
    Optional<Work.Attempt> reviewed = Work.of(observation).reviewed();
    store()
        .run(
            () -> {
              if (findings.broken().isEmpty()) {
                keep(id, findings);
                reviewed.ifPresent(old -> store().afterCommit(staging.attempt(old.id())::remove));
              } else if (reviewed.isPresent()) {
                restore(observation, reviewed.get(), findings.broken().get());
              } else {
                fail(observation, findings.broken().get());
              }
            });
  }

  public void publish(String id) {
    StoredObservation observation = find(id);
    if (observation.state() != State.ACCEPTED) {
      throw new Impasse("This result was not accepted, so it is not published. Cancel the run.");
    }
    store()
        .run(
            () -> {
              try {
                FolderPath output = new Publishing(observatory.outputs()).publish(observation);
                store().observations().publish(id, output.toString());
                clearAway(observation);
              } catch (Refusal refusal) {
                fail(observation, String.valueOf(refusal.getMessage()));
              }
            });
  }

  /** A run succeeds if every observation was published. */
  public void sumUp(Run run) {
    List<StoredObservation> all = store().observations().ofRun(run.id());
    String counts =
        all.stream()
            .collect(groupingBy(StoredObservation::state, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(joining(", ", all.size() + " observations: ", "."));
    String firstLoss =
        all.stream()
            .filter(observation -> observation.state() != State.PUBLISHED)
            .flatMap(observation -> observation.reason().stream())
            .findFirst()
            .orElse("");
    String reason =
        all.size() == 1
            ? all.get(0).output().map(file -> "Published " + file + ".").orElse(firstLoss)
            : (counts + " " + firstLoss).strip();
    new Endings(loop)
        .endRun(
            run,
            all.stream().allMatch(one -> one.state() == State.PUBLISHED),
            (reason + " " + sayLosses(all)).strip());
  }

  public StoredObservation find(String id) {
    return store()
        .observations()
        .find(id)
        .orElseThrow(() -> new Impasse("This instance has inspected no such file. Cancel it."));
  }

  /** Not before the commit: a step that is tried again needs the staged files. */
  void clearAway(StoredObservation observation) {
    store().afterCommit(Staging.of(observatory.outputs(), observation)::remove);
  }

  private void add(Run run, Request request, List<Survey.Find> finds) {
    for (int position = 0; position < finds.size(); position++) {
      Survey.Find find = finds.get(position);
      String id = idOf(run.id(), position);
      String work = Json.write(request.workFor(find.files()));
      store().observations().add(id, run.id(), position, work, find.tags());
      find.broken().ifPresent(reason -> store().observations().fail(id, reason));
    }
  }

  /** What the published results lack, or nothing. */
  private static String sayLosses(List<StoredObservation> all) {
    List<Findings> partial =
        all.stream()
            .filter(observation -> observation.state() == State.PUBLISHED)
            .map(Findings::of)
            .filter(findings -> !findings.losses().isEmpty())
            .toList();
    if (partial.isEmpty()) {
      return "";
    }
    String which = all.size() == 1 ? "It" : partial.size() + " of those published";
    return "%s lost spectra. %s".formatted(which, partial.get(0).doubts().get(0));
  }

  private void keep(String id, Findings findings) {
    State verdict = findings.doubts().isEmpty() ? State.ACCEPTED : State.DOUBTFUL;
    store().observations().setFindings(id, verdict, Json.write(findings));
  }

  /** A redo that fails costs nothing: the result that it was to replace is reviewed again. */
  private void restore(StoredObservation observation, Work.Attempt reviewed, String cause) {
    String id = observation.id();
    Work work = Work.of(observation);
    Findings earlier =
        Staging.of(observatory.outputs(), observation).attempt(reviewed.id()).findings();
    store().observations().redo(id, Json.write(work.backTo(reviewed)));
    store().observations().handBack(id, reviewed.id());
    keep(id, earlier.afterFailedRedo(cause));
  }

  private void fail(StoredObservation observation, String reason) {
    store().observations().fail(observation.id(), reason);
    clearAway(observation);
  }

  private Store store() {
    return loop.store();
  }
}
