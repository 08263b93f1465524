package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.connectors.usage.UsageSource;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a simulated cluster runs, and when its clock starts. */
public final class Scenario {
  private static final Resources FIRST_OF_WORKERS = new Resources(1000, Resources.GIB);

  private final Instant start;
  private final SortedMap<String, Workload> workloads = new TreeMap<>();
  private final String identity;

  Scenario(String source, Instant start, List<Workload> workloads) {
    this.start = start;
    int fingerprint = 0;
    for (Workload workload : workloads) {
      this.workloads.put(workload.name(), workload);
      Resources requests = workload.requests();
      fingerprint =
          Objects.hash(fingerprint, workload.name(), requests.millicores(), requests.memoryBytes());
    }
    this.identity =
        "%s with %s containers (%08x) from %s"
            .formatted(source, workloads.size(), fingerprint, start);
  }

  /** Workers may join a simulation that has already begun, so they are no part of its identity. */
  private Scenario(Scenario base, SortedMap<String, Workload> workloads) {
    this.start = base.start;
    this.identity = base.identity;
    this.workloads.putAll(workloads);
  }

  /** The demo: made-up workloads with three weeks of history and no end. */
  public static Scenario generated() {
    return new Scenario("the generated demo", DemoWorkloads.START, DemoWorkloads.all());
  }

  /**
   * A real trace, with one replica for each series. It repeats past its end.
   *
   * @param requests by the names in the trace; a series with none gets a cautious request
   */
  public static Scenario recorded(SortedMap<String, Usage> trace, Map<String, Resources> requests) {
    return new Recording(trace).scenario(requests);
  }

  /** With a container whose load is what real workers report. It replaces any of that name. */
  public Scenario withWorkers(String name, UsageSource reports) {
    SortedMap<String, Workload> all = new TreeMap<>(workloads);
    all.put(
        name,
        new Workload(
            name,
            Map.of("app", Workload.appOf(name)),
            Map.of(),
            FIRST_OF_WORKERS,
            List.of(new ReportedLoad(name, reports))));
    return new Scenario(this, all);
  }

  Instant start() {
    return start;
  }

  /** Sorted by name. */
  Collection<Workload> workloads() {
    return workloads.values();
  }

  /** Tells this scenario from others, in words for an error message. */
  @Override
  public String toString() {
    return identity;
  }
}
