package dev.trimtab.delegates.kinds.vms;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.power.PowerReading.Known;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.power.CloudSite;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** Reads hosts' watts before a change and after it. */
public record Wattmeter(CloudSite site) {
  /** What a baseline holds. A host that could not be read has no entry. */
  record Before(Map<String, Known> hosts) {}

  /** One host, as it was read just now. */
  public record Draw(String host, PowerReading reading, double limitWatts) {
    public boolean isKnown() {
      return reading instanceof Known;
    }

    public boolean isOverLimit() {
      return reading instanceof Known now && now.watts() > limitWatts;
    }

    /** Empty unless both readings are known, and come from the same source. */
    public OptionalDouble riseSince(Optional<String> baseline) {
      Optional<Known> before =
          baseline.map(json -> Json.read(json, Before.class).hosts().get(host));
      return reading instanceof Known now
              && before.filter(then -> then.source().equals(now.source())).isPresent()
          ? OptionalDouble.of(now.watts() - before.get().watts())
          : OptionalDouble.empty();
    }

    /** Such as "node-2 draws 512 W (480 W before), within its limit of 800 W." */
    public String inWords(Optional<String> baseline) {
      if (!(reading instanceof Known now)) {
        return "The watts of %s are unknown. %s"
            .formatted(host, ((PowerReading.Unknown) reading).why());
      }
      OptionalDouble rise = riseSince(baseline);
      return "%s draws %.0f W%s, %s its limit of %.0f W."
          .formatted(
              host,
              now.watts(),
              rise.isPresent()
                  ? " (%.0f W before)".formatted(now.watts() - rise.getAsDouble())
                  : "",
              isOverLimit() ? "over" : "within",
              limitWatts);
    }
  }

  /** By host. Each is read once, and no host costs no call. */
  public Map<String, Draw> read(Collection<String> hosts) {
    Set<String> distinct = Set.copyOf(hosts);
    Map<String, PowerReading> readings = hosts.isEmpty() ? Map.of() : site.meter().read(distinct);
    return distinct.stream()
        .map(
            host ->
                new Draw(host, requireNonNull(readings.get(host)), site.ratings().limitWatts(host)))
        .collect(toMap(Draw::host, Function.identity()));
  }

  /** For an actuator: by target, what the hosts that its change touches draw now. */
  public <A> Map<String, String> baselines(
      List<Change<A>> changes, Function<Change<A>, List<String>> hostsOf) {
    Map<String, Draw> draws = read(changes.stream().map(hostsOf).flatMap(List::stream).toList());
    return changes.stream()
        .collect(toMap(Change::target, one -> baseline(hostsOf.apply(one), draws)));
  }

  private static String baseline(List<String> hosts, Map<String, Draw> draws) {
    Map<String, Known> known = new HashMap<>();
    for (String host : hosts) {
      if (requireNonNull(draws.get(host)).reading() instanceof Known reading) {
        known.put(host, reading);
      }
    }
    return Json.write(new Before(known));
  }
}
