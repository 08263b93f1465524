package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.connectors.probes.ConnectorHealth;
import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Activity;
import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.SavingTotals.Total;
import dev.trimtab.connectors.store.StoredModel;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The values of the metrics. They come from the store, so every node gives the same. */
record Readouts(Loop loop, Activity activity, Prober prober) {
  private static final Duration RECENT = Duration.ofDays(1);
  private static final String CLUSTER = "cluster";

  Map<Tags, Number> plans() {
    Map<Tags, Number> plans = zeros(PlanState.values());
    loop.store()
        .statistics()
        .planCounts()
        .forEach(n -> plans.put(inState(n.cluster(), n.kind(), n.state()), n.plans()));
    return plans;
  }

  Map<Tags, Number> oldestWaiting() {
    Map<Tags, Number> ages = new HashMap<>();
    loop.clusters().keySet().forEach(cluster -> ages.put(Tags.of(CLUSTER, cluster), 0));
    for (Activity.Waiting oldest : activity.waiting()) {
      long age = Duration.between(oldest.since(), loop.now()).toMillis();
      ages.put(Tags.of(CLUSTER, oldest.cluster()), Math.max(0, age) / 1000.0);
    }
    return ages;
  }

  Map<Tags, Number> recentActions() {
    Map<Tags, Number> actions = zeros(ActionState.values());
    activity
        .actionsSince(loop.now().minus(RECENT))
        .forEach(n -> actions.put(inState(n.cluster(), n.kind(), n.state()), n.actions()));
    return actions;
  }

  Map<Tags, Number> promised() {
    Map<Tags, Number> amounts = new HashMap<>();
    for (Total total : loop.store().statistics().savings().totals()) {
      amounts.put(figure(total), total.balance().promised());
    }
    return amounts;
  }

  Map<Tags, Number> realised() {
    Map<Tags, Number> amounts = new HashMap<>();
    for (Total total : loop.store().statistics().savings().totals()) {
      amounts.put(figure(total).and("basis", "measured"), total.balance().measured());
      amounts.put(figure(total).and("basis", "modelled"), total.balance().modelled());
    }
    return amounts;
  }

  Map<Tags, Number> paused() {
    Pause.Mode mode = loop.store().pauses().current().mode();
    return Map.of(
        Tags.of("cause", "manual"), mode == Pause.Mode.MANUAL ? 1 : 0,
        Tags.of("cause", "tripped"), mode == Pause.Mode.TRIPPED ? 1 : 0);
  }

  Map<Tags, Number> forecastErrors() {
    Map<Tags, Number> errors = new HashMap<>();
    for (StoredModel model : loop.store().models().all()) {
      Tags tags = Tags.of(CLUSTER, model.cluster(), "model", model.name());
      model
          .backtest()
          .map(json -> Json.read(json, Backtest.class))
          .filter(backtest -> backtest.forecasts() > 0)
          .ifPresent(backtest -> errors.put(tags, backtest.error()));
    }
    return errors;
  }

  Map<Tags, Number> connectorsUp() {
    return connectors(health -> Optional.of(health.healthy() ? 1 : 0));
  }

  Map<Tags, Number> dataAges() {
    return connectors(ConnectorHealth::dataAgeSeconds);
  }

  private Map<Tags, Number> connectors(Function<ConnectorHealth, Optional<? extends Number>> of) {
    Map<Tags, Number> values = new HashMap<>();
    for (ConnectorHealth health : prober.latest()) {
      Tags tags = Tags.of(CLUSTER, health.cluster().orElse(""), "connector", health.connector());
      of.apply(health).ifPresent(value -> values.put(tags, value));
    }
    return values;
  }

  /** A series that starts at zero lets an alert see its first rise. */
  private Map<Tags, Number> zeros(Enum<?>[] states) {
    Map<Tags, Number> zeros = new HashMap<>();
    for (String cluster : loop.clusters().keySet()) {
      for (PlanKind<?, ?> kind : loop.kinds()) {
        for (Enum<?> state : states) {
          zeros.put(inState(cluster, kind.name(), state), 0);
        }
      }
    }
    return zeros;
  }

  private static Tags inState(String cluster, String kind, Enum<?> state) {
    return Tags.of(CLUSTER, cluster, "kind", kind, "state", state.toString());
  }

  private static Tags figure(Total total) {
    Balance.Figure figure = total.balance().figure();
    return Tags.of(CLUSTER, total.cluster())
        .and("resource", figure.what(), "unit", figure.unit(), "baseline", figure.baseline());
  }
}
