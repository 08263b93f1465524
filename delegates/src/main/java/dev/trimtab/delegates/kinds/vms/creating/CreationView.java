package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Facts.Fact;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Presenter;
import dev.trimtab.algorithms.power.planning.Wattage;
import dev.trimtab.connectors.cloud.VmTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What an approver reads of new VMs: hosts' watts, and all that the VMs are made of. */
record CreationView(
    Order order, Prospect prospect, Allowance allowance, List<Action<NewVm>> actions)
    implements Presenter {

  @Override
  public Overview of(Set<String> targets) {
    List<Action<NewVm>> shown =
        actions.stream().filter(action -> targets.contains(action.target())).toList();
    HostWatts watts =
        Wattage.ofHosts(
            prospect.trusted(), shown.stream().map(CreationView::shift).toList(), Optional.empty());
    Facts facts =
        new Facts(
            "Template " + order.templateName(),
            shown.stream().map(Action::target).toList(),
            rows());
    return Overview.of(List.of(), watts, List.of(facts), List.of());
  }

  private static HostWatts.Shift shift(Action<NewVm> action) {
    NewVm vm = action.change().after();
    return new HostWatts.Shift(action.target(), vm.host(), vm.watts());
  }

  private List<Fact> rows() {
    VmTemplate wanted = order.wanted();
    List<Fact> rows = new ArrayList<>();
    rows.add(named("Project", VmTemplate::project));
    rows.add(named("Flavour", VmTemplate::flavor));
    rows.add(new Fact("Size", List.of(Allowance.inWords(prospect.recipe().size()))));
    rows.add(named("Image", VmTemplate::image));
    rows.add(named("Network", VmTemplate::network));
    rows.add(new Fact("Key pair", wanted.keyPair().stream().toList()));
    rows.add(new Fact("Security groups", wanted.securityGroups()));
    wanted.zone().ifPresent(zone -> rows.add(new Fact("Zone", List.of(zone))));
    wanted.serverGroup().ifPresent(group -> rows.add(new Fact("Server group", List.of(group))));
    rows.add(
        new Fact(
            "User data",
            wanted.userData().map(any -> "The template's, not shown").stream().toList()));
    rows.add(
        new Fact(
            "Quota left afterwards",
            List.of(String.join(", ", allowance.leftAfter(actions.size())))));
    rows.add(Wattage.ofLoad(prospect.sighting().fleet(), prospect.sighting().whyEstimated()));
    if (!prospect.promises().isEmpty()) {
      rows.add(
          new Fact(
              "VMs of other open plans", List.of(prospect.promises().size() + ", all counted")));
    }
    return rows;
  }

  /** Its name, whether the caller chose it, and the id that the plan is tied to. */
  private Fact named(String label, Function<VmTemplate, String> part) {
    String name = part.apply(order.wanted());
    String id = part.apply(prospect.recipe().pinned());
    String usual = part.apply(order.configured());
    return new Fact(
        name.equals(usual) ? label : label + ", in place of " + usual,
        List.of(name.equals(id) ? name : "%s (id %s)".formatted(name, id)));
  }
}
