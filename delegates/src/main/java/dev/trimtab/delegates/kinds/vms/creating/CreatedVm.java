package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Plan;
import java.util.List;
import java.util.Optional;

/**
 * One VM of a run, as a pipeline sees it. It has an id, a host and addresses once it is active.
 *
 * @param state that of its action
 */
public record CreatedVm(
    String name,
    String state,
    Optional<String> id,
    Optional<String> host,
    List<String> addresses,
    Optional<String> reason) {

  /** What the journal keeps of a VM that has come up. */
  record Product(String id, Optional<String> host, List<String> addresses) {
    static String of(Server server) {
      return Json.write(new Product(server.id(), server.host(), server.addresses()));
    }
  }

  /** It asks only the journal, so it answers while the cloud is down. */
  public static List<CreatedVm> of(List<Plan> plans, Journal journal) {
    return plans.stream()
        .filter(Creating::creates)
        .flatMap(plan -> journal.of(plan.id()).stream())
        .map(CreatedVm::of)
        .toList();
  }

  private static CreatedVm of(JournalEntry entry) {
    Optional<Product> made = entry.product().map(json -> Json.read(json, Product.class));
    return new CreatedVm(
        NewVm.after(entry).name(),
        entry.state().toString(),
        made.map(Product::id),
        made.flatMap(Product::host),
        made.map(Product::addresses).orElse(List.of()),
        entry.status());
  }
}
