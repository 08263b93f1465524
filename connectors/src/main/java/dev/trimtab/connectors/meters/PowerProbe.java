package dev.trimtab.connectors.meters;

import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Lists the hosts that are unmapped or cannot be read. A server looks at each scrape of its
 * metrics, so the probe uses the collector's readings, and itself reads only hosts that have no
 * recent one.
 */
final class PowerProbe {
  private static final Duration RECENT = Duration.ofMinutes(15);
  private static final Duration FLEET_FRESH_FOR = Duration.ofMinutes(5);

  private record Noted(PowerReading reading, Instant at) {}

  private final HostRules rules;
  private final InstantSource wall;
  private final Map<String, Noted> newest = new ConcurrentHashMap<>();
  private List<String> fleet = List.of();
  private Instant fleetFreshUntil = Instant.MIN;
  private CompletableFuture<?> renewal = CompletableFuture.completedFuture(null);

  PowerProbe(HostRules rules, InstantSource wall) {
    this.rules = rules;
    this.wall = wall;
  }

  void note(Map<String, PowerReading> readings) {
    Instant now = wall.instant();
    readings.forEach((host, reading) -> newest.put(host, new Noted(reading, now)));
  }

  /** The meter must {@link #note} what it reads. */
  synchronized Reading look(
      Supplier<Collection<String>> hosts,
      Function<Collection<String>, Map<String, String>> findUnmapped,
      PowerMeter meter) {
    if (wall.instant().isAfter(fleetFreshUntil)) {
      fleet = hosts.get().stream().distinct().sorted().toList();
      fleetFreshUntil = wall.instant().plus(FLEET_FRESH_FOR);
    }
    Map<String, String> unmapped = new TreeMap<>(findUnmapped.apply(fleet));
    List<String> mapped = fleet.stream().filter(host -> !unmapped.containsKey(host)).toList();
    meter.read(mapped.stream().filter(host -> !newest.containsKey(host)).toList());
    renewInBackground(mapped.stream().filter(this::isOld).toList(), meter);
    Map<String, String> unreadable = new TreeMap<>();
    for (String host : mapped) {
      Noted noted = newest.get(host);
      if (noted != null && noted.reading() instanceof PowerReading.Unknown unknown) {
        unreadable.put(host, unknown.why());
      }
    }
    unmapped.values().removeIf(Wiring.NO_METER::equals);
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Reads %d of %d hosts.".formatted(mapped.size() - unreadable.size(), fleet.size()));
    sentences.addAll(byReason("Unmapped", unmapped));
    sentences.addAll(byReason("Unreadable", unreadable));
    List<String> strangers = rules.strangersTo(fleet);
    if (!strangers.isEmpty()) {
      sentences.add(
          "Under power.hosts, but not in the cloud: %s. Use the cloud's names."
              .formatted(String.join(", ", strangers)));
    }
    return sentences.size() == 1
        ? Reading.up(sentences.get(0))
        : Reading.down(String.join(" ", sentences));
  }

  private void renewInBackground(List<String> hosts, PowerMeter meter) {
    if (!hosts.isEmpty() && renewal.isDone()) {
      renewal = CompletableFuture.runAsync(() -> meter.read(hosts), SideBySide.THREADS);
    }
  }

  private boolean isOld(String host) {
    Noted noted = newest.get(host);
    return noted != null && noted.at().plus(RECENT).isBefore(wall.instant());
  }

  private static List<String> byReason(String fault, Map<String, String> reasons) {
    return reasons.keySet().stream()
        .collect(Collectors.groupingBy(reasons::get, TreeMap::new, Collectors.joining(", ")))
        .entrySet()
        .stream()
        .map(group -> "%s: %s. %s".formatted(fault, group.getValue(), group.getKey()))
        .toList();
  }
}
