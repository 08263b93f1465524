package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.manifests.NewWorkload;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Owners;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Creates the workloads of a manifest, with their pods on chosen hosts.
 *
 * @param attached the text of a file that is kept with a plan, by its digest
 * @param watch how long a new workload must stay healthy
 */
public record Deploying(
    Function<String, PodSite> sites,
    Function<String, Optional<String>> attached,
    PlacementPolicy policy,
    Owners owners,
    Duration watch)
    implements PlanKind<Arrival, Presence> {
  public static final String NAME = "deploy-containers";
  public static final String MANIFEST = "manifest";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Presence> stateType() {
    return Presence.class;
  }

  @Override
  public String describe(Presence state) {
    return state.toString();
  }

  @Override
  public String headline(List<Change<Presence>> changes) {
    return (changes.get(0).after().exists() ? "Deploy " : "Remove ")
        + changes.size()
        + (changes.size() == 1 ? " workload" : " workloads");
  }

  @Override
  public Set<String> optionNames() {
    return Set.of(MANIFEST, "method");
  }

  @Override
  public Set<String> fileNames() {
    return Set.of(MANIFEST);
  }

  @Override
  public Brief<Arrival, Presence> brief(String cluster, Options options) {
    PodSite site = sites.apply(cluster);
    if (site.deployNamespaces().isEmpty()) {
      throw Refusal.invalid(
          "Deploying is off. Name the namespaces for it in trimtab.clusters.%s.deploy-namespaces."
              .formatted(cluster));
    }
    Method method = policy.methodIn(options);
    try {
      String text = Manifest.text(options.file(MANIFEST));
      Manifest manifest = Manifest.read(text, Optional.empty(), site::deploysTo);
      Selection namespaces = namespacesOf(manifest, cluster);
      return new Brief<>(
          namespaces.toString(),
          namespaces.namespace(),
          method.label(),
          false,
          false,
          now -> Arrival.observe(site.pods(), text, manifest),
          new LaunchPlanner(method),
          arrival -> Optional.empty(),
          UnaryOperator.identity());
    } catch (BadInputException e) {
      throw Refusal.invalid(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<Presence>> approved, Instant observedAt) {
    Presence first = approved.get(0).after();
    return first.exists()
        ? new LaunchCheck(sites.apply(cluster), manifest(first.manifest())).unsafe(approved)
        : List.of();
  }

  @Override
  public boolean isAllOrNothing() {
    return true;
  }

  @Override
  public Map<String, List<Choice>> choices() {
    return policy.choices();
  }

  @Override
  public Actuator<Presence> actuator(String cluster) {
    PodSite site = sites.apply(cluster);
    return new Launcher(site.pods(), this::manifest, new Watch(site.clock(), watch));
  }

  /** One group has to answer for the whole manifest, or half of it could be approved. */
  private Selection namespacesOf(Manifest manifest, String cluster) {
    Selection all =
        new Selection(manifest.workloads().stream().map(NewWorkload::namespace).toList(), Map.of());
    for (String namespace : all.namespaces()) {
      if (all.namespaces().size() > 1 && owners.in(cluster).containsKey(namespace)) {
        throw Refusal.invalid(
            "The namespace %s has its own approvers. Put its workloads in a manifest of their own."
                .formatted(namespace));
      }
    }
    return all;
  }

  private String manifest(String digest) {
    return attached
        .apply(digest)
        .orElseThrow(
            () ->
                new Impasse(
                    "The plan's copy of its manifest is gone or changed. Cancel this run."));
  }
}
