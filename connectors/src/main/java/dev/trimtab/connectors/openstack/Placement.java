package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.calls.Addresses;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** What Placement knows of the hosts. It has each under the id of its hypervisor. */
record Placement(Api api) {
  private static final String PROVIDERS = "/resource_providers";
  private static final String DISK = "DISK_GB";

  record Provider(String uuid, String rootProviderUuid) {}

  record Stock(double total, double reserved, double allocationRatio, double maxUnit) {
    double capacity() {
      return Math.floor((total - reserved) * allocationRatio);
    }
  }

  record Stocks(Map<String, Stock> inventories) {}

  record Usages(Map<String, Double> usages) {}

  /** What one provider has and has given, by class of resource. */
  record Books(Map<String, Stock> stocks, Map<String, Double> used) {
    double of(String resource, ToDoubleFunction<Stock> figure) {
      Stock stock = stocks.get(resource);
      return stock == null ? 0 : figure.applyAsDouble(stock);
    }

    double used(String resource) {
      return used.getOrDefault(resource, 0.0);
    }
  }

  /** Empty for a provider that is gone. */
  Optional<Books> books(String provider) {
    String path = PROVIDERS + "/" + provider;
    return api.find(Service.PLACEMENT, path + "/inventories", 404)
        .map(reply -> Json.as(reply, Stocks.class).inventories())
        .flatMap(
            stocks ->
                api.find(Service.PLACEMENT, path + "/usages", 404)
                    .map(reply -> new Books(stocks, Json.as(reply, Usages.class).usages())));
  }

  /** For each host that shares a pool of disk, that pool. */
  Map<String, Books> sharedDisks() {
    Map<String, Books> pools = new HashMap<>();
    for (String pool : having("MISC_SHARES_VIA_AGGREGATE")) {
      books(pool)
          .filter(books -> books.stocks().containsKey(DISK))
          .ifPresent(books -> sharers(pool).forEach(host -> pools.putIfAbsent(host, books)));
    }
    return pools;
  }

  /** Placement answers 400 for a trait that it has never seen. */
  Set<String> having(String trait) {
    return roots(Addresses.with(PROVIDERS, "required", trait));
  }

  /** Those that have this much left, themselves or in their devices. */
  Set<String> withRoomFor(Map<String, Integer> resources) {
    String amounts =
        resources.entrySet().stream()
            .map(one -> one.getKey() + ":" + one.getValue())
            .collect(joining(","));
    return api
        .find(
            Service.PLACEMENT, Addresses.with("/allocation_candidates", "resources", amounts), 400)
        .stream()
        .flatMap(reply -> reply.findValuesAsText("root_provider_uuid").stream())
        .collect(toSet());
  }

  static Host host(ComputeService service, Books own, Optional<Books> pool) {
    Books disks = own.stocks().containsKey(DISK) ? own : pool.orElse(own);
    Function<ToDoubleFunction<Stock>, Size> sized =
        figure -> size(own.of("VCPU", figure), own.of("MEMORY_MB", figure), disks.of(DISK, figure));
    return new Host(
        service.host(),
        own.of("VCPU", Stock::total) + own.of("PCPU", Stock::total),
        sized.apply(Stock::capacity),
        size(own.used("VCPU"), own.used("MEMORY_MB"), disks.used(DISK)),
        sized.apply(Stock::maxUnit),
        service.zone(),
        service.standing());
  }

  private static Size size(double vcpus, double memoryMib, double diskGib) {
    return new Size(vcpus, memoryMib * Flavor.MIB, diskGib * Flavor.GIB);
  }

  private Set<String> sharers(String pool) {
    String aggregates =
        api.get(Service.PLACEMENT, PROVIDERS + "/" + pool + "/aggregates")
            .path("aggregates")
            .valueStream()
            .map(JsonNode::asText)
            .collect(joining(","));
    return aggregates.isEmpty()
        ? Set.of()
        : roots(Addresses.with(PROVIDERS, "member_of", "in:" + aggregates));
  }

  private Set<String> roots(String query) {
    return api.find(Service.PLACEMENT, query, 400).stream()
        .flatMap(reply -> Json.list(reply, "resource_providers", Provider.class).stream())
        .map(Provider::rootProviderUuid)
        .collect(toSet());
  }
}
