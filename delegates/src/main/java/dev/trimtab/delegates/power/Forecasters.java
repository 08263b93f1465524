package dev.trimtab.delegates.power;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** One cluster's forecasters of watts. Each is trained when it is asked for, and then kept. */
final class Forecasters {
  private static final Duration LONGEST_KEPT = Duration.ofHours(6);

  /** Six hours of a simulated cluster pass in 36 s. Training gets 1% of the wall time at most. */
  private static final int REST_TO_TRAINING_TIME = 100;

  private record Trained(Forecaster forecaster, Instant keptUntil, long restsUntilNanos) {
    boolean serves(Instant now) {
      return now.isBefore(keptUntil) || System.nanoTime() - restsUntilNanos < 0;
    }
  }

  /** A lock for each model, so that a slow one holds up no other. */
  private final Map<Model, Object> turns = new ConcurrentHashMap<>();

  private final Map<Model, Trained> trained = new ConcurrentHashMap<>();

  Forecaster of(Model model, Map<String, Trail> trails, Instant now) {
    synchronized (turns.computeIfAbsent(model, any -> new Object())) {
      Trained known = trained.get(model);
      if (known == null || !known.serves(now)) {
        known = train(model, trails, now);
        trained.put(model, known);
      }
      return known.forecaster();
    }
  }

  /** What learned from one hour is kept for one hour, so a new site soon has a better model. */
  private static Trained train(Model model, Map<String, Trail> trails, Instant now) {
    List<Load> past =
        new TreeMap<>(trails).values().stream().map(trail -> Load.of(trail.watts())).toList();
    long first =
        past.stream()
            .mapToLong(load -> load.values().time(0))
            .reduce(now.getEpochSecond(), Math::min);
    long kept = Math.min(LONGEST_KEPT.toSeconds(), now.getEpochSecond() - first);
    long start = System.nanoTime();
    Forecaster forecaster = model.train(past, Budget.DEFAULT);
    long end = System.nanoTime();
    return new Trained(
        forecaster, now.plusSeconds(kept), end + REST_TO_TRAINING_TIME * (end - start));
  }
}
