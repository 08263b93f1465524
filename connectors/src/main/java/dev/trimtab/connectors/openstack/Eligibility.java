package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which hosts a VM may use, by zone, aggregates and traits. Nova does not tell which of its filters
 * are on, so every rule that the aggregates spell out is kept.
 */
final class Eligibility {
  private static final String SCOPE = "aggregate_instance_extra_specs:";
  private static final String TENANTS = "filter_tenant_id";
  private static final Pattern TRAIT = Pattern.compile("trait[\\w-]*:\\w+");

  record Aggregate(List<String> hosts, Map<String, String> metadata) {}

  /**
   * @param project only if an aggregate names it, so that all others share one answer
   */
  private record Demand(
      Optional<String> zone,
      Optional<String> project,
      Map<String, String> specs,
      Set<String> required,
      Set<String> forbidden) {}

  private final List<Node> nodes;
  private final Placement placement;

  /** By host, then by key: the values that its aggregates give. */
  private final Map<String, Map<String, Set<String>>> metadata = new HashMap<>();

  private final Set<String> keys = new HashSet<>();
  private final Set<String> projectsWithHosts = new HashSet<>();
  private final Map<String, Set<String>> providersByTrait = new HashMap<>();
  private final Map<Demand, Optional<Set<String>>> answers = new HashMap<>();

  Eligibility(Api api, List<Node> nodes) {
    this.nodes = nodes;
    placement = new Placement(api);
    for (Aggregate aggregate :
        Json.list(api.get(Service.NOVA, "/os-aggregates"), "aggregates", Aggregate.class)) {
      aggregate
          .metadata()
          .forEach(
              (key, values) ->
                  note(aggregate.hosts(), key.startsWith(TENANTS) ? TENANTS : key, values));
    }
  }

  /** Empty if it may use any. */
  Optional<Set<String>> hosts(
      Optional<String> zone, String project, Flavor flavor, Map<String, String> imageProperties) {
    Set<String> required = traits(flavor.extraSpecs(), "required");
    required.addAll(traits(imageProperties, "required"));
    Demand demand =
        new Demand(
            zone,
            Optional.of(project).filter(projectsWithHosts::contains),
            specs(flavor),
            required,
            traits(flavor.extraSpecs(), "forbidden"));
    return answers.computeIfAbsent(demand, this::answer);
  }

  private void note(List<String> hosts, String key, String commaSeparated) {
    List<String> values = Stream.of(commaSeparated.split(",")).map(String::strip).toList();
    keys.add(key);
    for (String host : hosts) {
      metadata
          .computeIfAbsent(host, any -> new HashMap<>())
          .computeIfAbsent(key, any -> new HashSet<>())
          .addAll(values);
      if (key.equals(TENANTS)) {
        projectsWithHosts.addAll(values);
      }
    }
  }

  /** A spec without a scope may be meant for something else, unless some aggregate has its key. */
  private Map<String, String> specs(Flavor flavor) {
    Map<String, String> specs = new HashMap<>(flavor.extraSpecs());
    specs
        .keySet()
        .removeIf(key -> !key.startsWith(SCOPE) && (key.contains(":") || !keys.contains(key)));
    return specs;
  }

  private Optional<Set<String>> answer(Demand demand) {
    Set<String> hosts =
        nodes.stream()
            .filter(node -> allows(node, demand))
            .map(Node::name)
            .collect(toUnmodifiableSet());
    return hosts.size() == nodes.size() ? Optional.empty() : Optional.of(hosts);
  }

  private boolean allows(Node node, Demand demand) {
    Map<String, Set<String>> has = metadata.getOrDefault(node.name(), Map.of());
    Set<String> tenants = has.getOrDefault(TENANTS, Set.of());
    return (demand.zone().isEmpty() || demand.zone().equals(node.service().zone()))
        && demand.project().map(tenants::contains).orElse(tenants.isEmpty())
        && demand.specs().entrySet().stream()
            .allMatch(spec -> meets(has, spec.getKey(), spec.getValue()))
        && demand.required().containsAll(isolatingTraits(has))
        && demand.required().stream().allMatch(trait -> hasTrait(node, trait))
        && demand.forbidden().stream().noneMatch(trait -> hasTrait(node, trait));
  }

  private static boolean meets(Map<String, Set<String>> has, String key, String spec) {
    return has.getOrDefault(key.replace(SCOPE, ""), Set.of()).stream()
        .anyMatch(value -> SpecMatch.matches(value, spec));
  }

  /** An aggregate that requires a trait is kept for the VMs that ask for it. */
  private static List<String> isolatingTraits(Map<String, Set<String>> has) {
    return has.entrySet().stream()
        .filter(one -> one.getKey().startsWith("trait:") && one.getValue().contains("required"))
        .map(one -> one.getKey().substring("trait:".length()))
        .toList();
  }

  private boolean hasTrait(Node node, String trait) {
    return providersByTrait.computeIfAbsent(trait, placement::having).contains(node.provider());
  }

  private static Set<String> traits(Map<String, String> specs, String wish) {
    Set<String> traits = new HashSet<>();
    specs.forEach(
        (key, value) -> {
          if (value.equals(wish) && TRAIT.matcher(key).matches()) {
            traits.add(key.substring(key.indexOf(':') + 1));
          }
        });
    return traits;
  }
}
