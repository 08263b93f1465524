package dev.trimtab.server;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.runs.Housekeeping;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.RightSizing;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.models.ModelShelf;
import dev.trimtab.delegates.models.Training;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Plays the pipeline, and if need be the approver, over REST; and tells what the ledger records.
 */
final class Demo {
  static final Duration LOOK = Duration.ofMillis(300);

  /** Past this many actions, only the ones that went wrong get a line. */
  private static final int MOST_TOLD = 30;

  private final Server server;
  private final PrintWriter out;
  private final Store store;
  private final RunBoard runs;
  private final DemoUsers users;
  private final Predicate<String> kinds;
  private long told;

  Demo(Server server, PrintWriter out) {
    this(server, out, kind -> true);
  }

  /** It tells only of these kinds of plan. What belongs to no plan is of the kind "". */
  Demo(Server server, PrintWriter out, Predicate<String> kinds) {
    this.kinds = kinds;
    this.server = server;
    this.out = out;
    this.store = server.bean(Stores.class).independent();
    this.runs = server.bean(RunBoard.class);
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.told = store.ledger().lastPosition();
  }

  /** Planning never waits for training, so the demo does: its first plan should show the models. */
  void prepare(boolean generated) throws InterruptedException {
    Set<Model> models = EnumSet.of(server.bean(TrimtabSettings.class).rightsizing().model());
    if (generated) {
      models.add(Model.EMD_LSTM);
    }
    train(models);
  }

  /** With upkeep stopped, the cluster's clock stands and no schedule fires before the first run. */
  void standStill() {
    server.bean(Housekeeping.class).stop();
  }

  void train(Set<Model> models) throws InterruptedException {
    standStill();
    for (Model model : models) {
      if (model.learns() && server.bean(ModelShelf.class).take("demo", model).isEmpty()) {
        follow(users.start(Training.PROCESS, Map.of("model", model.toString())));
      }
    }
  }

  void runUntilStopped(boolean follow) throws InterruptedException {
    RunStatus run =
        follow
            ? start(StandingRequest.PROCESS, Map.of("kind", RightSizing.NAME, "maxPerHour", "2000"))
            : propose();
    invite(follow ? "A standing approval" : "A plan", run);
    tellUntilStopped();
  }

  void invite(String what, RunStatus run, String... hints) {
    printLogins();
    out.println(
        "To move or deploy pods, log in to Tasklist as operator and start Reassign containers, or"
            + " Deploy containers with examples/app.yaml. `trimtab demo --placement` starts both.");
    List.of(hints).forEach(out::println);
    out.println(
        run.state() == RunStatus.State.WAITING
            ? what
                + " is waiting. Open Tasklist, log in as approver, and answer it. Ctrl-C stops"
                + " the demo."
            : run.reason().orElse(""));
  }

  void tellUntilStopped() throws InterruptedException {
    tellUntilStopped(() -> {});
  }

  void tellUntilStopped(Runnable afterEachLook) throws InterruptedException {
    while (!server.awaitStop(LOOK)) {
      tell();
      afterEachLook.run();
    }
  }

  void printLogins() {
    out.println();
    server.printAddresses(out);
    out.println("Logins (user=password):");
    users.logins().forEach(login -> out.println("  " + login));
    out.println();
  }

  /** Returns whether the run came to its end, rather than to an incident or the pause. */
  boolean runUnattended() throws InterruptedException {
    return carryOut(propose());
  }

  /** Approves a run's plan and tells what came of it. Returns as {@link #runUnattended} does. */
  boolean carryOut(RunStatus proposed) throws InterruptedException {
    approve(proposed);
    RunStatus run = follow(proposed.id());
    out.println();
    out.println(run.reason().orElse(""));
    List<JournalEntry> entries = run.planId().map(store.journal()::of).orElse(List.of());
    if (!entries.isEmpty()) {
      printSavings(entries);
    }
    for (JournalEntry entry : entries) {
      entry
          .laterHarm()
          .ifPresent(
              harm -> out.println("A revert is proposed for " + entry.target() + ". " + harm));
    }
    return run.endedAt().isPresent();
  }

  /** Does nothing to a run that has no plan waiting. */
  void approve(RunStatus run) {
    if (isProposed(run)) {
      users.approve(
          store.plans().find(run.planId().orElseThrow()).flatMap(Plan::instanceId).orElseThrow());
    }
  }

  RunStatus propose() throws InterruptedException {
    return start(RightSizing.NAME, Map.of());
  }

  RunStatus start(String process, Map<String, String> variables) throws InterruptedException {
    String run = users.start(process, variables);
    server.bean(Housekeeping.class).start();
    return follow(run);
  }

  RunStatus follow(String runId) throws InterruptedException {
    return follow(runId, this::tell);
  }

  /** As {@link #follow}, but what happens meanwhile is told later. */
  RunStatus await(String runId) throws InterruptedException {
    return follow(runId, () -> {});
  }

  /** Waits for a run's plan and cancels the run, without telling of either. */
  RunStatus tryOut(String runId) throws InterruptedException {
    RunStatus run = await(runId);
    if (run.endedAt().isEmpty()) {
      users.cancel(runId);
    }
    told = store.ledger().lastPosition();
    return run;
  }

  private RunStatus follow(String runId, Runnable afterEachLook) throws InterruptedException {
    RunStatus run;
    do {
      run = runs.status(runId);
      afterEachLook.run();
    } while (run.state() == RunStatus.State.RUNNING && !server.awaitStop(LOOK));
    return run;
  }

  void tell() {
    long last = store.ledger().lastPosition();
    for (LedgerEntry entry : store.ledger().between(told, last)) {
      boolean routine = Set.of("action-applied", "action-verified").contains(entry.event());
      boolean few = !routine || entry.planId().map(store.journal()::size).orElse(0) <= MOST_TOLD;
      if (few
          && !DemoBatch.HOURLY_EVENTS.contains(entry.event())
          && kinds.test(entry.planId().flatMap(store.plans()::find).map(Plan::kind).orElse(""))) {
        out.printf(
            "%-19s %s%s%n",
            entry.event().replaceFirst("-", " "),
            entry.target().map(t -> t + ": ").orElse(""),
            entry.detail().replaceAll("\\p{Cntrl}", " "));
      }
    }
    told = last;
  }

  void printSavings(List<JournalEntry> entries) {
    List<Saving> realised = Totals.realised(entries);
    String row = "%-13s %16s %16s  %s%n";
    boolean costs = Totals.promised(entries).stream().anyMatch(Saving::measuresCost);
    out.printf(
        row, costs ? "Lowered" : "Freed", "promised", "realised", "basis of the realised figure");
    for (Saving promised : Totals.promised(entries)) {
      Saving got =
          realised.stream()
              .filter(s -> s.what().equals(promised.what()))
              .findFirst()
              .orElse(promised.withAmount(0));
      out.printf(
          row,
          promised.what(),
          amount(promised),
          amount(got),
          got.basis().name().toLowerCase(Locale.ROOT) + ", against " + got.baseline());
    }
  }

  private static String amount(Saving saving) {
    return String.format(Locale.ROOT, "%.2f %s", saving.amount(), saving.unit());
  }

  static boolean isProposed(RunStatus run) {
    return run.results().planState().equals(Optional.of(PlanState.PROPOSED.toString()));
  }
}
