package dev.trimtab.delegates.models;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredModel;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Hands planners the stored models. It never trains; it notes what is missing. */
public final class ModelShelf {
  /** A stored model, ready to use. */
  public record Version(int number, Forecaster forecaster) {}

  private record Key(String cluster, Model model) {}

  private final Store store;
  private final Map<Key, Version> opened = new ConcurrentHashMap<>();

  /** The store must be the independent one: a wish for a model outlasts the run that had it. */
  public ModelShelf(Store store) {
    this.store = store;
  }

  /** Empty until the model has been trained, which upkeep then sees to. */
  public Optional<Version> take(String cluster, Model model) {
    StoredModel stored = entry(cluster, model);
    Key key = new Key(cluster, model);
    Version known = opened.get(key);
    if (stored.version() > 0 && (known == null || known.number() != stored.version())) {
      store
          .models()
          .weights(stored)
          .map(json -> model.restore(Json.read(json, Weights.class)))
          .ifPresent(forecaster -> opened.put(key, new Version(stored.version(), forecaster)));
    }
    return Optional.ofNullable(opened.get(key)).filter(version -> stored.version() > 0);
  }

  StoredModel entry(String cluster, Model model) {
    Supplier<Optional<StoredModel>> stored = () -> store.models().find(cluster, model.toString());
    return stored
        .get()
        .orElseGet(
            () ->
                store.write(
                    () -> {
                      store.take(Store.Turn.PROPOSE);
                      if (stored.get().isEmpty()) {
                        store.models().add(cluster, model.toString(), Instant.EPOCH);
                      }
                      return stored.get().orElseThrow();
                    }));
  }
}
