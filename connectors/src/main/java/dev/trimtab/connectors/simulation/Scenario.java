package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a simulated cluster runs, and when its clock starts. */
public final class Scenario {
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
