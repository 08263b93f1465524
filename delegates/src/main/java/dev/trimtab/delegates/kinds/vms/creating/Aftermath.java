package dev.trimtab.delegates.kinds.vms.creating;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.power.CloudSite;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges VMs that have come up. No verdict is ever "worse": that would have the loop delete a VM
 * whose owner may have put data on it.
 */
record Aftermath(CloudSite site, Duration watch) {

  private record Watched(Applied<NewVm> applied, String host, String doubles) {}

  Map<String, Verdict> verdicts(List<Applied<NewVm>> changes) {
    Instant now = site.clock().instant();
    Map<String, Verdict> verdicts = new HashMap<>();
    List<Watched> due = new ArrayList<>();
    for (Applied<NewVm> applied : changes) {
      String target = applied.change().target();
      NewVm vm = applied.change().after();
      if (!vm.exists()) {
        verdicts.put(target, new Verdict.Healthy(vm.savings()));
        continue;
      }
      Bearers bearers = Bearers.of(vm, site.cloud());
      bearers.deleteDoubles();
      Optional<Verdict> trouble = trouble(bearers.kept());
      if (trouble.isPresent()) {
        verdicts.put(target, trouble.get());
      } else if (now.isBefore(applied.since().plus(watch))) {
        verdicts.put(target, new Verdict.Unsettled("Its host has yet to be read."));
      } else {
        String host = bearers.kept().flatMap(Server::host).orElse(vm.host());
        due.add(new Watched(applied, host, bearers.doublesInWords()));
      }
    }
    Map<String, Wattmeter.Draw> draws =
        new Wattmeter(site).read(due.stream().map(Watched::host).toList());
    for (Watched one : due) {
      verdicts.put(
          one.applied().change().target(), judge(one, requireNonNull(draws.get(one.host()))));
    }
    return verdicts;
  }

  private static Optional<Verdict> trouble(Optional<Server> found) {
    if (found.isEmpty()) {
      return Optional.of(new Verdict.Overtaken("Someone has since deleted it."));
    }
    return switch (found.get().state()) {
      case ACTIVE, MIGRATING -> Optional.empty();
      case ERROR ->
          Optional.of(
              new Verdict.Overtaken(
                  "%s is in error. %s It may hold data, so only revert-plan deletes it."
                      .formatted(
                          found.get().id(),
                          found.get().fault().orElse("The cloud gave no cause."))));
      case BUILDING, DELETING, OTHER ->
          Optional.of(new Verdict.Unobserved("It is no longer running.", List.of()));
    };
  }

  /** A VM of two minutes has not begun its work, so what is booked stays the modelled watts. */
  private static Verdict judge(Watched watched, Wattmeter.Draw draw) {
    Applied<NewVm> applied = watched.applied();
    NewVm vm = applied.change().after();
    String words =
        (draw.host().equals(vm.host()) ? "" : "It is not on " + vm.host() + ", as was planned. ")
            + draw.inWords(applied.baseline())
            + (draw.isOverLimit() ? " The VM is kept; migrate-vms can cool the host." : "")
            + watched.doubles();
    return draw.isKnown()
        ? new Verdict.Healthy(vm.savings(), Optional.of(words))
        : new Verdict.Unobserved(words, vm.savings());
  }
}
