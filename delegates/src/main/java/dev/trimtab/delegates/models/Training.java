package dev.trimtab.delegates.models;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StoredModel;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.upkeep.Starter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks a cluster's model against its newest samples, and replaces it if a new one does better.
 */
public record Training(Loop loop, ModelShelf shelf, LoadSource source, TrainingPolicy policy) {
  public static final String PROCESS = "train-model";

  private static final String CLUSTER = "cluster";
  private static final String MODEL = "model";

  /** The newest fifth of the history, and at most a day, is kept from training to judge by. */
  private static final Duration LONGEST_TEST = Duration.ofDays(1);

  private static final int TESTED_PART = 5;

  /** What a step found. The process branches on {@code yes}. */
  public record Finding(boolean yes, String detail) {}

  /** Checks a run's variables without calling anything outside, and returns its cluster. */
  public String check(Options options) {
    options.allowOnly(Set.of(CLUSTER, MODEL));
    loop.cluster(options.require(CLUSTER));
    source.checkCluster(options.require(CLUSTER));
    model(options);
    return options.require(CLUSTER);
  }

  /** Starts a run for each model that is missing or due to be checked. */
  public void startDue(Starter starter) {
    for (StoredModel model : loop.store().models().all()) {
      ClusterTime cluster = loop.clusters().get(model.cluster());
      if (cluster != null && !model.checkAt().isAfter(cluster.now()) && !isBusy(model.cluster())) {
        starter.startIf(
            () ->
                loop.store().models().postponeCheck(model, cluster.now().plus(policy.checkEvery())),
            PROCESS,
            new Options(Map.of(CLUSTER, model.cluster(), MODEL, model.name())));
      }
    }
  }

  /**
   * Whether to train: always if a person asks, else if there is no model or its error has drifted.
   */
  public Finding isNeeded(Run run, Options options) {
    Model model = model(options);
    Optional<ModelShelf.Version> inUse = shelf.take(run.cluster(), model);
    if (inUse.isEmpty() || !run.requester().equals(Caller.SCHEDULER.name())) {
      return new Finding(true, "");
    }
    List<Load> loads = loads(run, model);
    Backtest recent = Backtest.of(inUse.get().forecaster(), loads, testStart(loads));
    Backtest first =
        Json.read(shelf.entry(run.cluster(), model).backtest().orElseThrow(), Backtest.class);
    return new Finding(
        recent.forecasts() > 0 && recent.error() > first.error() * (1 + policy.drift()),
        "%s has not drifted: %s.".formatted(name(model, inUse.get().number()), errorOf(recent)));
  }

  /** Whether a newly trained model was put in use. Both are judged on the same unseen samples. */
  public Finding train(Run run, Options options) {
    Model model = model(options);
    StoredModel stored = shelf.entry(run.cluster(), model);
    List<Load> loads = loads(run, model);
    long testStart = testStart(loads);
    List<Load> past =
        loads.stream()
            .map(load -> load.before(testStart))
            .filter(load -> !load.values().isEmpty())
            .toList();
    Forecaster trained = model.train(past, Budget.DEFAULT);
    Backtest result = Backtest.of(trained, loads, testStart);
    if (result.forecasts() == 0) {
      return new Finding(false, "There is too little history to train and test " + model + ".");
    }
    Optional<Backtest> rival =
        shelf
            .take(run.cluster(), model)
            .map(inUse -> Backtest.of(inUse.forecaster(), loads, testStart));
    if (rival.filter(old -> old.error() <= result.error()).isPresent()) {
      return new Finding(
          false,
          String.format(
              Locale.ROOT,
              "%s stays: %s, and a new model's was %.3f.",
              name(model, stored.version()),
              errorOf(rival.get()),
              result.error()));
    }
    return loop.store().write(() -> putInUse(run, stored, trained, result));
  }

  /** Such as "auto (version 3)". */
  public static String name(Model model, int version) {
    return name(model.toString(), version);
  }

  private Finding putInUse(Run run, StoredModel stored, Forecaster trained, Backtest result) {
    Instant now = loop.cluster(run.cluster()).now();
    if (!loop.store()
        .models()
        .replace(stored, Json.write(trained.weights()), Json.write(result), now)) {
      return new Finding(
          false, "Another run has just replaced " + name(stored.name(), stored.version()) + ".");
    }
    loop.store().models().postponeCheck(stored, now.plus(policy.checkEvery()));
    String detail =
        "%s is in use: %s.".formatted(name(stored.name(), stored.version() + 1), errorOf(result));
    loop.recorder().event(run.requester(), "model-trained", Optional.of(run.cluster()), detail);
    return new Finding(true, detail);
  }

  /** Training takes a core, so a cluster's models take turns. */
  private boolean isBusy(String cluster) {
    Instant recently = loop.now().minus(Duration.ofHours(1));
    return loop.store().runs().open().stream()
        .anyMatch(
            run ->
                run.processKey().equals(PROCESS)
                    && run.cluster().equals(cluster)
                    && run.startedAt().isAfter(recently));
  }

  private List<Load> loads(Run run, Model model) {
    return source.loads(run.cluster(), model, loop.cluster(run.cluster()).now()).stream()
        .filter(load -> !load.values().isEmpty())
        .toList();
  }

  private static long testStart(List<Load> loads) {
    long first = loads.stream().mapToLong(load -> load.values().time(0)).min().orElse(0);
    long last = loads.stream().mapToLong(load -> load.values().lastTime()).max().orElse(0);
    return last - Math.min(LONGEST_TEST.toSeconds(), (last - first) / TESTED_PART);
  }

  private static Model model(Options options) {
    options.require(MODEL);
    return options
        .choice(MODEL, Stream.of(Model.values()).filter(Model::learns).toList())
        .orElseThrow();
  }

  private static String name(String model, int version) {
    return model + " (version " + version + ")";
  }

  private static String errorOf(Backtest backtest) {
    return String.format(Locale.ROOT, "its error is %.3f of the last value's", backtest.error());
  }
}
