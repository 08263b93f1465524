package dev.trimtab.server;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.connectors.fits.Observation;
import dev.trimtab.connectors.load.Kinds;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.runs.Housekeeping;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.RightSizing;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.observations.Preprocessing;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Plays a telescope: light files, a doubtful one and heavy ones, for a worker that is resized. */
final class DemoObservatory {
  private static final String INPUTS = "raw";
  private static final int LIGHT_CHANNELS = 4096;
  private static final int HEAVY_CHANNELS = 131_072;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  private final Server server;
  private final PrintWriter out;
  private final Demo demo;
  private final DemoUsers users;
  private final Store store;
  private final TrimtabSettings settings;
  private long told;
  private int resizes;
  private int written;

  DemoObservatory(Server server, PrintWriter out) {
    this.server = server;
    this.out = out;
    this.demo = new Demo(server, out);
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.store = server.bean(Stores.class).independent();
    this.settings = server.bean(TrimtabSettings.class);
  }

  /** Returns whether every file was published, but for the doubtful one, which waits. */
  boolean run(boolean unattended) throws IOException, InterruptedException {
    Housekeeping upkeep = server.bean(Housekeeping.class);
    upkeep.stop();
    for (Path folder : settings.observations().folders().values()) {
      Files.createDirectories(folder);
    }
    List<Path> light = List.of(observe("W3", LIGHT_CHANNELS), observe("W43", LIGHT_CHANNELS));
    List<Path> heavy = List.of(observe("W49", HEAVY_CHANNELS), observe("W51", HEAVY_CHANNELS));
    Path doubtful = observe("DR21", LIGHT_CHANNELS, GeneratedObservation.Flaw.NOISY);
    try (DemoWorker worker = new DemoWorker(server, users, kindOf(heavy.get(0)))) {
      // First, or the schedule's first plan would wait for a person and stop the cluster's clock.
      grantStandingApproval();
      upkeep.stop();
      worker.inventPast(kindOf(light.get(0)));
      demo.train(Set.of(Model.GROUPED_EMD_LSTM));
      upkeep.start();
      worker.start();
      out.println("\nNo file waits, so the worker shrinks.");
      boolean asPlanned =
          await(() -> resizes >= 2)
              && calibrate("Light files arrive.", light, RunStatus.State.SUCCEEDED)
              && calibrate("A noisy file arrives.", List.of(doubtful), RunStatus.State.WAITING)
              && calibrate("Heavy files arrive.", heavy, RunStatus.State.SUCCEEDED);
      if (!unattended) {
        demo.printLogins();
        out.println("A doubtful spectrum is waiting in Tasklist. Ctrl-C stops the demo.");
        while (!server.awaitStop(Demo.LOOK)) {
          tell();
        }
      }
      return asPlanned || !unattended;
    }
  }

  private void grantStandingApproval() throws InterruptedException {
    RunStatus asked =
        demo.start(
            StandingRequest.PROCESS,
            Map.of(
                "kind",
                RightSizing.NAME,
                "namespace",
                "radio",
                "maxGrowth",
                "10000",
                "maxPerHour",
                "2000"));
    users.approve(asked.id());
    demo.follow(asked.id());
    told = store.ledger().lastPosition();
  }

  private boolean calibrate(String news, List<Path> files, RunStatus.State expected)
      throws InterruptedException {
    out.println("\n" + news);
    List<String> runs = new ArrayList<>();
    for (Path file : files) {
      runs.add(
          users.startAsGiven(
              Preprocessing.PROCESS, Map.of("input", INPUTS + "/" + file.getFileName())));
    }
    RunBoard board = server.bean(RunBoard.class);
    boolean asExpected = true;
    for (int i = 0; i < runs.size(); i++) {
      String id = runs.get(i);
      if (!await(() -> board.status(id).state() != RunStatus.State.RUNNING)) {
        return false;
      }
      RunStatus run = board.status(id);
      out.printf(
          "%-19s %s: %s%n", run.state(), files.get(i).getFileName(), run.reason().orElse(""));
      asExpected &= run.state() == expected;
    }
    return asExpected;
  }

  /** Returns false if the demo is stopped first, or if it does not come about. */
  private boolean await(BooleanSupplier condition) throws InterruptedException {
    for (long looks = LONGEST_WAIT.dividedBy(Demo.LOOK); looks > 0; looks--) {
      boolean met = condition.getAsBoolean();
      tell();
      if (met || server.awaitStop(Demo.LOOK)) {
        return met;
      }
    }
    out.println("The demo gave up waiting. The log in its data folder may say why.");
    return false;
  }

  /** A plan every five minutes would fill the screen, so only the resizes are told. */
  private void tell() {
    long last = store.ledger().lastPosition();
    for (LedgerEntry entry : store.ledger().between(told, last)) {
      if (entry.event().equals("action-applied")) {
        for (JournalEntry action : entry.planId().map(store.journal()::of).orElse(List.of())) {
          out.printf("%-19s %s: %s%n", "resized", action.target(), action.action().why());
          resizes++;
        }
      }
    }
    told = last;
  }

  private Path observe(String source, int channels) {
    return observe(source, channels, GeneratedObservation.Flaw.NONE);
  }

  private Path observe(String source, int channels, GeneratedObservation.Flaw flaw) {
    return new GeneratedObservation(++written)
        .object(source)
        .channels(channels)
        .flaw(flaw)
        .write(folder().resolve(source + ".fits"));
  }

  private Map<String, String> kindOf(Path file) {
    return Kinds.of(
        Observation.inspect(
                List.of(file), new Telescopes(settings.telescopes()), CalibrationOptions.defaults())
            .tags());
  }

  private Path folder() {
    return settings.dataFolder().resolve(INPUTS);
  }
}
