package dev.trimtab.connectors.meters;

import dev.trimtab.connectors.bmc.Bmc;
import dev.trimtab.connectors.prometheus.PrometheusPower;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which meter each of some hosts is read from.
 *
 * @param queried the hosts that Prometheus knows
 * @param unmapped the others, with the reason
 */
record Wiring(List<Bmc> bmcs, List<String> queried, Map<String, String> unmapped) {
  static final String NO_METER = "Its meter is none.";

  private static final String SHARED =
      "Several hosts would get the same watts. Give each its own bmc.address, bmc.system or"
          + " bmc.sensor, or its own watts-query.value.";

  static Wiring of(Collection<String> hosts, HostRules rules, Optional<PrometheusPower> query) {
    Wiring wiring = new Wiring(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
    Map<Object, String> readers = new HashMap<>();
    for (String host : Set.copyOf(hosts)) {
      try {
        String rival = readers.put(wiring.add(host, rules.of(host), query), host);
        if (rival != null) {
          wiring.unmapped.put(host, SHARED);
          wiring.unmapped.put(rival, SHARED);
        }
      } catch (IllegalArgumentException e) {
        wiring.unmapped.put(host, String.valueOf(e.getMessage()));
      }
    }
    wiring.bmcs.removeIf(bmc -> wiring.unmapped.containsKey(bmc.host()));
    wiring.queried.removeIf(wiring.unmapped::containsKey);
    return wiring;
  }

  /** It gives what the host reads. */
  private Object add(String host, HostSettings own, Optional<PrometheusPower> query) {
    if (own.meter() == MeterKind.NONE) {
      throw new IllegalArgumentException(NO_METER);
    }
    if (own.meter() == MeterKind.PROMETHEUS) {
      queried.add(host);
      return query.orElseThrow().seriesOf(host);
    }
    Bmc.Protocol protocol =
        own.meter() == MeterKind.IPMI ? Bmc.Protocol.IPMI : Bmc.Protocol.REDFISH;
    Bmc bmc = Bmc.of(host, protocol, own.bmc());
    bmcs.add(bmc);
    return bmc.reads();
  }
}
