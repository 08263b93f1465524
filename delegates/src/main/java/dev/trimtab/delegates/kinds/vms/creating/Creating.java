package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Passage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Creates VMs from a template, each on a chosen host. A target is PROJECT/NAME. */
public record Creating(
    Fleets fleets, Store store, InstantSource wall, Model usualModel, Duration usualWatch)
    implements PlanKind<Prospect, NewVm> {
  public static final String NAME = "create-vm";

  /** Nothing that a longer watch could show would be undone, and a pipeline is waiting. */
  private static final Duration LONGEST_WATCH = Duration.ofMinutes(2);

  static boolean creates(Plan plan) {
    return plan.kind().equals(NAME) && plan.origin().reverts().isEmpty();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<NewVm> stateType() {
    return NewVm.class;
  }

  @Override
  public String describe(NewVm state) {
    return state.toString();
  }

  @Override
  public String headline(List<Change<NewVm>> changes) {
    NewVm first = changes.get(0).after();
    return (first.exists() ? "Create " : "Delete ")
        + (changes.size() == 1 ? "the VM " + first.name() : changes.size() + " VMs");
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("name", "template", "flavor", "image", "count", "method", "model");
  }

  @Override
  public void checkCluster(String cluster) {
    Order.requireTemplates(fleets.site(cluster));
  }

  @Override
  public Brief<Prospect, NewVm> brief(String cluster, Options options) {
    CloudSite site = fleets.site(cluster);
    return brief(site, Order.of(site, options, usualModel));
  }

  @Override
  public Brief<Prospect, NewVm> standingBrief(String cluster, Options options) {
    CloudSite site = fleets.site(cluster);
    if (options.get("template").isEmpty() || options.get("maxPerHour").isEmpty()) {
      throw Refusal.invalid(
          "A standing approval of create-vm covers one template, and so many VMs an hour."
              + " Give 'template' and 'maxPerHour'.");
    }
    return brief(site, Order.ofTemplate(site, options, usualModel));
  }

  @Override
  public Duration watch(Duration usual) {
    return Collections.min(List.of(usual, LONGEST_WATCH));
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<NewVm>> approved, Instant observedAt) {
    return approved.get(0).after().exists()
        ? new CreationCheck(fleets.site(cluster), fleets, store).unsafe(approved)
        : List.of();
  }

  /** So a VM and a migration are each checked against a host that holds the other. */
  @Override
  public Set<String> occupies(Change<NewVm> change) {
    return change.after().exists() ? Set.of(Passage.onto(change.after().host())) : Set.of();
  }

  /** A project's name may hold a slash, and a VM's never does. */
  @Override
  public Optional<String> namespaceOf(String target) {
    return Optional.of(target.substring(0, target.lastIndexOf('/')));
  }

  @Override
  public Map<String, List<Choice>> choices() {
    Map<String, List<Choice>> choices = new HashMap<>();
    choices.put("method", Stream.of(VmMethod.values()).map(one -> Choice.of(one.label())).toList());
    choices.put("model", Choice.orDefault(usualModel, Stream.of(Model.values())));
    fleets.names().forEach(name -> choices.put("template:" + name, templatesOf(fleets.site(name))));
    return choices;
  }

  @Override
  public Picture picture(
      String cluster, Change<NewVm> change, Instant observedAt, Optional<String> recipe) {
    NewVm vm = change.after();
    return fleets.picture(
        cluster, List.of(vm.host()), observedAt, Optional.of(vm.recipe().model()));
  }

  @Override
  public Actuator<NewVm> actuator(String cluster) {
    return new Maker(fleets.site(cluster), watch(usualWatch));
  }

  private Brief<Prospect, NewVm> brief(CloudSite site, Order order) {
    return new Brief<>(
        order.selection(),
        Optional.of(order.project()),
        order.method().label(),
        false,
        false,
        now -> Prospect.observe(order, site, fleets, store, wall.instant()),
        new CreationPlanner(order),
        prospect -> Optional.of(order.model().toString()),
        UnaryOperator.identity());
  }

  private static List<Choice> templatesOf(CloudSite site) {
    return site.templates().entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(one -> new Choice(one.getKey(), one.getKey() + ": " + one.getValue()))
        .toList();
  }
}
