package dev.trimtab.connectors.kubernetes.pods;

import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.ResourceQuota;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What the namespaces' quotas have left for more pods. */
final class Quotas {
  /** A quota on one of these refuses a pod that does not set it. */
  private static final Set<String> COMPULSORY =
      Set.of("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory");

  private final Map<String, List<ResourceQuota>> byNamespace;
  private final Map<ResourceQuota, Footprint> left = new HashMap<>();

  Quotas(List<ResourceQuota> quotas) {
    byNamespace = quotas.stream().collect(groupingBy(ResourceQuota::namespace));
  }

  /** Why one more such pod would be refused, as in "the quota small has too little pods left". */
  Optional<String> lack(Tenant tenant) {
    for (ResourceQuota quota : counting(tenant)) {
      Footprint use = use(tenant);
      Footprint room = left.getOrDefault(quota, quota.room());
      for (String key : new TreeSet<>(room.amounts().keySet())) {
        if (COMPULSORY.contains(key) && !use.has(key)) {
          return Optional.of("the quota %s needs it to set %s".formatted(quota.name(), key));
        } else if (use.get(key) > Math.max(0, room.get(key))) {
          return Optional.of("the quota %s has no room left in %s".formatted(quota.name(), key));
        }
      }
    }
    return Optional.empty();
  }

  void charge(Tenant tenant) {
    for (ResourceQuota quota : counting(tenant)) {
      left.put(quota, left.getOrDefault(quota, quota.room()).minus(use(tenant)));
    }
  }

  private List<ResourceQuota> counting(Tenant tenant) {
    boolean bestEffort =
        Stream.of(tenant.requests(), tenant.limits())
            .allMatch(side -> side.get("cpu") == 0 && side.get("memory") == 0);
    return byNamespace.getOrDefault(tenant.namespace(), List.of()).stream()
        .filter(quota -> quota.counts(tenant.pod().spec(), bestEffort))
        .toList();
  }

  private static Footprint use(Tenant tenant) {
    Map<String, Long> use = new HashMap<>(tenant.requests().amounts());
    tenant.requests().amounts().forEach((name, amount) -> use.put("requests." + name, amount));
    tenant.limits().amounts().forEach((name, amount) -> use.put("limits." + name, amount));
    use.put("pods", 1L);
    use.put("count/pods", 1L);
    return new Footprint(use);
  }
}
