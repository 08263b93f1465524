package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.RightSizer;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes what containers request, in place. */
public record RightSizing(Function<String, ContainerSite> sites, SizingPolicy policy, Prices prices)
    implements PlanKind<SizingSnapshot, Resources> {
  public static final String NAME = "right-size-containers";

  /** Names the forecasting model for one workload, where the run names none. */
  private static final String MODEL_ANNOTATION = "trimtab.dev/model";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Resources> stateType() {
    return Resources.class;
  }

  @Override
  public String describe(Resources requests) {
    return requests.toString();
  }

  @Override
  public String headline(int actions) {
    return "Resize " + actions + (actions == 1 ? " container" : " containers");
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("namespace", "selector", "mode", "method", "model");
  }

  @Override
  public Brief<SizingSnapshot, Resources> brief(String cluster, Options options) {
    options.choice("mode", List.of("steady"));
    Method method = options.choice("method", List.of(Method.values())).orElse(policy.method());
    if (method == Method.PAPER) {
      throw Refusal.invalid(
          "The method 'paper' leaves no headroom, so it runs only in `trimtab rightsize"
              + " --replay`.");
    }
    Optional<Model> model = options.choice("model", List.of(Model.values()));
    SizingPolicy chosen = policy.withMethod(method).withModel(model.orElse(policy.model()));
    Selection selection = selection(options);
    return new Brief<>(
        selection.toString(),
        selection.namespace(),
        method.toString().toLowerCase(Locale.ROOT),
        true,
        now -> observe(sites.apply(cluster), selection, model.isEmpty(), now),
        new RightSizer(chosen, prices));
  }

  /** A plan may have waited for a day, in which memory use can have passed the planned size. */
  @Override
  public List<Skip> recheck(String cluster, List<Change<Resources>> approved, Instant observedAt) {
    ContainerSite site = sites.apply(cluster);
    List<Change<Resources>> shrinking = approved.stream().filter(Symptoms::cutsMemory).toList();
    Map<String, List<Usage>> since =
        site.usage()
            .history(
                shrinking.stream().map(Change::target).toList(),
                observedAt,
                site.clock().instant());
    List<Skip> unsafe = new ArrayList<>();
    for (Change<Resources> change : shrinking) {
      long peak =
          (long)
              since.getOrDefault(change.target(), List.of()).stream()
                  .flatMapToDouble(usage -> Arrays.stream(usage.memoryBytes().values()))
                  .max()
                  .orElse(0);
      if (peak > change.after().memoryBytes()) {
        unsafe.add(
            new Skip(
                change.target(),
                "It has used %s since the plan was made, more than the planned %s."
                    .formatted(new Resources(0, peak).memoryText(), change.after().memoryText())));
      }
    }
    return unsafe;
  }

  @Override
  public Actuator<Resources> actuator(String cluster) {
    return new Resizer(sites.apply(cluster), prices);
  }

  private SizingSnapshot observe(
      ContainerSite site, Selection selection, boolean ownModels, Instant now) {
    List<Container> containers = site.containers().list(selection);
    Map<String, List<Usage>> usage =
        site.usage()
            .history(
                containers.stream().map(Container::name).toList(),
                now.minus(policy.history()),
                now);
    return new SizingSnapshot(
        now,
        containers.stream()
            .map(
                container ->
                    new Workload(
                        container.name(),
                        usage.getOrDefault(container.name(), List.of()),
                        container.replicas(),
                        Optional.of(container.requests()),
                        annotatedModel(container).filter(model -> ownModels)))
            .toList());
  }

  private static Optional<Model> annotatedModel(Container container) {
    String name = container.annotations().getOrDefault(MODEL_ANNOTATION, "");
    return Stream.of(Model.values())
        .filter(model -> model.toString().equalsIgnoreCase(name))
        .findFirst();
  }

  private static Selection selection(Options options) {
    try {
      return Selection.parse(options.get("namespace"), options.get("selector"));
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid(String.valueOf(e.getMessage()));
    }
  }
}
