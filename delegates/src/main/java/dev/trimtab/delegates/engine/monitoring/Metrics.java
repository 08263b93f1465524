package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.connectors.store.Activity;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.power.Fleets;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.camunda.bpm.engine.RuntimeService;

/** Trimtab's metrics, as docs/monitoring.md lists them. */
final class Metrics {
  private final MeterRegistry registry;
  private final List<Metric> all = new ArrayList<>();

  Metrics(
      MeterRegistry registry,
      Loops loops,
      Stores stores,
      Prober prober,
      Fleets fleets,
      Dispatching dispatching,
      RuntimeService runtime,
      Callers callers) {
    this.registry = registry;
    Readouts read = new Readouts(loops.independent(), new Activity(stores.ownPool()), prober);
    add("plans", "Stored plans", read::plans);
    add(
        "oldest.waiting.plan.age.seconds",
        "How long the oldest unanswered plan has waited; 0 if none does",
        read::oldestWaiting);
    add("recent.actions", "Actions of plans that are open or under a day old", read::recentActions);
    add("savings.promised", "What the ended plans were to save", read::promised);
    add("savings.realised", "What the ended plans did save", read::realised);
    add(
        "incidents",
        "Steps that have failed and wait for an operator",
        () -> Map.of(Tags.empty(), callers.asTrimtab(() -> incidents(runtime))));
    add("paused", "1 while applying is paused for this cause", read::paused);
    add("connector.up", "1 if the connector passed its last probe", read::connectorsUp);
    add(
        "connector.data.age.seconds",
        "The age of the newest sample at the last probe, on the cluster's clock",
        read::dataAges);
    add(
        "forecast.error.ratio",
        "A stored model's backtest error as a ratio to the last value's",
        read::forecastErrors);
    PowerReadouts power = new PowerReadouts(fleets);
    add("host.power.watts", "A host's newest reading; absent while it is unknown", power::watts);
    add("host.power.limit.watts", "What a host may draw", power::limits);
    add("unread.hosts", "Hosts whose watts are unknown", power::unread);
    JobReadouts jobs = new JobReadouts(dispatching.sites(), stores.independent());
    add("jobs", "Jobs that have not ended", jobs::open);
    add(
        "oldest.queued.job.age.seconds",
        "How long the oldest job in the queue has waited, on the cluster's clock; 0 if none does",
        jobs::oldestQueued);
  }

  void refresh() {
    all.forEach(Metric::refresh);
  }

  private void add(String name, String help, Supplier<Map<Tags, Number>> source) {
    all.add(new Metric(registry, name, help, source));
  }

  /** The engine repeats an incident in each calling process. Only the first counts. */
  private static long incidents(RuntimeService runtime) {
    return runtime.createIncidentQuery().unlimitedList().stream()
        .filter(incident -> incident.getId().equals(incident.getRootCauseIncidentId()))
        .count();
  }
}
