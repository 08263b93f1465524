package dev.trimtab.connectors.prometheus;

import static dev.trimtab.connectors.prometheus.Steps.GRID;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.power.VmUsage;
import dev.trimtab.connectors.probes.Reading;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * VMs' load from Prometheus. It keeps the history that it was last asked for, and asks only for
 * what is new. Where that would not fit in its share of the heap, it gives the newest part.
 */
public final class PrometheusVmUsage implements VmUsage {
  /** An hour or less is simply asked for, and so never waits behind a long first fetch. */
  private static final long SHORT_STEPS = 13;

  /** About 50 MB of JSON, and well under the 50 million samples that a query may load. */
  private static final long SAMPLES_IN_A_QUERY = 2_000_000;

  private static final long MOST_STEPS_IN_A_QUERY = 288;

  private final PrometheusClient client;
  private final VmLoadQuery settings;
  private final InstantSource wall;
  private final long mostSamples;

  private final Map<String, Series> held = new HashMap<>();

  /** The steps that need not be asked for again. */
  private Steps settled = new Steps(0, -GRID, GRID);

  public PrometheusVmUsage(PrometheusClient client, VmLoadQuery settings, InstantSource wall) {
    this(client, settings, wall, Runtime.getRuntime().maxMemory() / 4 / Double.BYTES);
  }

  PrometheusVmUsage(
      PrometheusClient client, VmLoadQuery settings, InstantSource wall, long mostSamples) {
    this.client = client;
    this.settings = settings;
    this.wall = wall;
    this.mostSamples = mostSamples;
  }

  @Override
  public Map<String, Series> cores(Instant from, Instant to) {
    Instant now = wall.instant();
    Steps steps = Steps.onGrid(from, to.plusSeconds(1), now);
    return steps.count() <= SHORT_STEPS ? fetch(steps) : history(steps, now);
  }

  /** Whether any VM's load can be had. It asks for one number. */
  public Reading look() {
    String count =
        "count(count by (%1$s) (%2$s\n) unless on (%1$s) vector(0))"
            .formatted(settings.label(), settings.promQl(client));
    return client.instant(count, wall.instant()).stream()
        .findFirst()
        .map(vms -> Reading.up("Has the load of %d VMs.".formatted(Math.round(vms.value()))))
        .orElse(
            Reading.down(
                "No VM's load has the label %s, so load is estimated from flavours. Scrape the libvirt exporter every 2 minutes or faster, or set vm-load.query, or vm-load.enabled: false."
                    .formatted(settings.label())));
  }

  private synchronized Map<String, Series> history(Steps steps, Instant now) {
    boolean overlaps = settled.holds(steps.first()) || steps.holds(settled.first());
    if (!overlaps || settled.last() < earliestKept(steps)) {
      held.clear();
      settled = new Steps(steps.last() + GRID, steps.last(), GRID);
    }
    long lastSettled = Math.min(steps.last(), Steps.floor(now.getEpochSecond() - Steps.LATENESS));
    addNewer(steps, lastSettled);
    addOlder(steps.first());
    Map<String, Series> views = new HashMap<>();
    held.forEach((vm, series) -> views.put(vm, steps.of(series)));
    views.values().removeIf(Series::isEmpty);
    return views;
  }

  /** With nothing held, it fetches an hour, which tells how many VMs there are. */
  private void addNewer(Steps steps, long lastSettled) {
    if (settled.count() == 0) {
      long start = steps.last() - (SHORT_STEPS - 1) * GRID;
      settled = new Steps(start, start - GRID, GRID);
    }
    if (steps.last() <= settled.last()) {
      return;
    }
    Map<String, List<Series>> pieces = new HashMap<>();
    for (Steps rest = steps.since(settled.last() + GRID); rest.count() > 0; ) {
      Steps part = rest.atMost(stepsInAQuery());
      collect(part, pieces);
      rest = rest.since(part.last() + GRID);
    }
    Steps kept = settled.since(Math.max(settled.first(), earliestKept(steps)));
    held.forEach((vm, old) -> piecesOf(vm, pieces).add(0, kept.of(old)));
    held.clear();
    hold(pieces);
    settled = new Steps(kept.first(), Math.max(settled.last(), lastSettled), GRID);
  }

  /** A shorter question does not throw away what a longer one has fetched, up to eight days. */
  private long earliestKept(Steps steps) {
    long wanted = Math.min(steps.first(), steps.last() - 8 * 86_400);
    return Math.max(wanted, steps.last() - (stepsThatFit(held.size()) - 1) * GRID);
  }

  /** Newest first, so that a failure or a full heap leaves what matters most. */
  private void addOlder(long first) {
    Map<String, List<Series>> pieces = new HashMap<>();
    try {
      while (true) {
        int vms = Math.max(held.size(), pieces.size());
        long room = stepsThatFit(vms) - settled.count() - Steps.LATENESS / GRID;
        long count = Math.min(Math.min(room, stepsInAQuery()), (settled.first() - first) / GRID);
        if (count <= 0) {
          return;
        }
        Steps part = new Steps(settled.first() - count * GRID, settled.first() - GRID, GRID);
        collect(part, pieces);
        settled = settled.since(part.first());
      }
    } finally {
      pieces.forEach(
          (vm, older) -> {
            Collections.reverse(older);
            older.add(held.getOrDefault(vm, Splice.NOTHING));
          });
      hold(pieces);
    }
  }

  private long stepsThatFit(int vms) {
    return Math.max(SHORT_STEPS, mostSamples / Math.max(vms, 1));
  }

  private long stepsInAQuery() {
    long fit = SAMPLES_IN_A_QUERY / Math.max(held.size(), 1);
    return Math.min(MOST_STEPS_IN_A_QUERY, Math.max(SHORT_STEPS, fit));
  }

  private void collect(Steps part, Map<String, List<Series>> pieces) {
    SharedTimes times = new SharedTimes();
    fetch(part).forEach((vm, piece) -> piecesOf(vm, pieces).add(times.inTurn(List.of(piece))));
  }

  /** Each VM's pieces are let go once they are joined, so the heap never holds all twice. */
  private void hold(Map<String, List<Series>> pieces) {
    SharedTimes times = new SharedTimes();
    pieces.forEach(
        (vm, inTurn) -> {
          Series joined = times.inTurn(inTurn);
          inTurn.clear();
          if (!joined.isEmpty()) {
            held.put(vm, joined);
          }
        });
  }

  /** A query of the user's may give a VM twice during a migration too. */
  private Map<String, Series> fetch(Steps steps) {
    Map<String, Series> byVm = new HashMap<>();
    for (Labelled one : client.range(settings.promQl(client), steps)) {
      byVm.merge(
          one.label(settings.label()), one.series(), (a, b) -> Splice.highest(List.of(a, b)));
    }
    byVm.remove("");
    return byVm;
  }

  private static List<Series> piecesOf(String vm, Map<String, List<Series>> pieces) {
    return pieces.computeIfAbsent(vm, unseen -> new ArrayList<>());
  }
}
