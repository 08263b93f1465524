package dev.trimtab.delegates.kinds.rightsizing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.rightsizing.Capacity;
import dev.trimtab.algorithms.rightsizing.Gaps;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Mode;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingRisks;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Patches;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.StepSize;
import dev.trimtab.delegates.models.ModelShelf;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes the requests and limits of containers. */
public record RightSizing(
    Function<String, ContainerSite> sites,
    BiFunction<String, Model, Optional<ModelShelf.Version>> shelf,
    SizingPolicy policy,
    Prices prices)
    implements PlanKind<SizingSnapshot, Size> {
  public static final String NAME = "right-size-containers";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Size> stateType() {
    return Size.class;
  }

  @Override
  public String describe(Size size) {
    return size.toString();
  }

  @Override
  public String headline(List<Change<Size>> changes) {
    return "Resize " + changes.size() + (changes.size() == 1 ? " container" : " containers");
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("namespace", "selector", "mode", "method", "model");
  }

  @Override
  public Brief<SizingSnapshot, Size> brief(String cluster, Options options) {
    Mode mode = options.choice("mode", List.of(Mode.values())).orElse(policy.mode());
    Method method = options.choice("method", List.of(Method.values())).orElse(policy.method());
    if (method == Method.PAPER) {
      throw Refusal.invalid(
          "The method 'paper' leaves no headroom, so it runs only in `trimtab rightsize"
              + " --replay`.");
    }
    Optional<Model> model = options.choice("model", List.of(Model.values()));
    SizingPolicy chosen =
        policy.withMode(mode).withMethod(method).withModel(model.orElse(policy.model()));
    Selection selection = selection(options);
    StoredModelSizer sizer =
        new StoredModelSizer(chosen, prices, wanted -> shelf.apply(cluster, wanted));
    return new Brief<>(
        selection.toString(),
        selection.namespace(),
        method.toString().toLowerCase(Locale.ROOT),
        true,
        mode == Mode.FOLLOW,
        now -> new Observer(sites, chosen).observe(cluster, selection, model.isEmpty(), now),
        sizer,
        sizer::describe,
        chosen::limits);
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<Size>> approved, Instant observedAt) {
    return new SecondLook(sites, policy, cluster).at(approved, observedAt);
  }

  @Override
  public boolean concernsAll(Skip skip) {
    return skip.target().equals(Capacity.UNCHECKED);
  }

  @Override
  public Skip seenFrom(String namespace, Skip warning) {
    return new Skip(warning.target(), Gaps.seenFrom(namespace, warning.reason()));
  }

  @Override
  public boolean hasStepSizes() {
    return true;
  }

  @Override
  public StepSize sizeOf(Change<Size> change) {
    return step(change.before().requests(), change.after().requests())
        .max(step(change.before().limits(), change.after().limits()));
  }

  @Override
  public Map<String, List<Choice>> choices() {
    return Map.of(
        "mode", Choice.orDefault(policy.mode(), Stream.of(Mode.values())),
        "method",
            Choice.orDefault(
                policy.method(), Stream.of(Method.values()).filter(m -> m != Method.PAPER)),
        "model", Choice.orDefault(policy.model(), Stream.of(Model.values())));
  }

  @Override
  public Map<String, List<Risk>> risks(String cluster, List<Change<Size>> changes, Instant now) {
    Map<String, Change<Size>> byTarget =
        changes.stream().collect(toMap(Change::target, change -> change));
    return new Observer(sites, policy)
        .observe(cluster, byTarget.keySet(), now).stream()
            .collect(
                toMap(
                    Workload::name,
                    one ->
                        SizingRisks.of(
                            one, requireNonNull(byTarget.get(one.name())), now, policy)));
  }

  @Override
  public Picture picture(
      String cluster, Change<Size> change, Instant observedAt, Optional<String> recipe) {
    return new Pictures(sites, shelf, policy)
        .of(cluster, change, observedAt, recipe.map(Recipe::read));
  }

  @Override
  public Optional<Function<List<Change<Size>>, Patches>> patcher(String cluster) {
    return Optional.of(changes -> Kustomization.of(changes, sites.apply(cluster).containers()));
  }

  @Override
  public Actuator<Size> actuator(String cluster) {
    Observer observer = new Observer(sites, policy);
    return new Resizer(
        sites.apply(cluster),
        (container, change) -> observer.savings(cluster, container, change, prices));
  }

  private static StepSize step(Resources before, Resources after) {
    return StepSize.of((double) before.millicores(), (double) after.millicores())
        .max(StepSize.of((double) before.memoryBytes(), (double) after.memoryBytes()));
  }

  private static Selection selection(Options options) {
    try {
      return Selection.parse(options.get("namespace"), options.get("selector"));
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid(String.valueOf(e.getMessage()));
    }
  }
}
