package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Scope;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Cuts a run into one part for each owned namespace, and one for the rest. A part has the scope
 * that a run for its namespace alone would have, so the two supersede each other and share a
 * standing approval.
 *
 * @param owned the parts' scopes by namespace
 */
record Division(PlanKind<?, ?> kind, Origin whole, NavigableMap<String, Scope> owned) {
  static Division of(Loop loop, PlanKind<?, ?> kind, Origin whole, Options options) {
    String cluster = whole.scope().cluster();
    NavigableMap<String, Scope> owned = new TreeMap<>();
    if (whole.namespace().isEmpty()) {
      for (String namespace : loop.owners().in(cluster).keySet()) {
        String selection = kind.brief(cluster, options.with("namespace", namespace)).selection();
        owned.put(namespace, new Scope(kind.name(), cluster, selection));
      }
    }
    return new Division(kind, whole, owned);
  }

  Division withForecast(Optional<String> models) {
    return new Division(kind, whole.withForecast(models), owned);
  }

  /** The rest comes last. */
  List<Origin> parts() {
    return Stream.concat(owned.keySet().stream().map(this::part), Stream.of(whole)).toList();
  }

  /** Every part's own actions and skips, in the order of {@link #parts}. */
  <A> Map<Origin, Proposal<A>> divide(Proposal<A> proposal) {
    Map<Origin, List<Action<A>>> actions = new HashMap<>();
    Map<Origin, List<Skip>> skipped = new HashMap<>();
    Map<String, Origin> placed = new HashMap<>();
    for (Skip skip : proposal.skipped()) {
      for (Origin told : kind.concernsAll(skip) ? parts() : List.of(partOf(skip.target()))) {
        skipped.computeIfAbsent(told, part -> new ArrayList<>()).add(asToldTo(told, skip));
      }
    }
    for (Action<A> action : proposal.actions()) {
      Origin own = partOf(action.target());
      if (action.sequencing().prerequisites().stream().map(placed::get).allMatch(own::equals)) {
        placed.put(action.target(), own);
        actions.computeIfAbsent(own, part -> new ArrayList<>()).add(action);
      } else {
        skipped
            .computeIfAbsent(own, part -> new ArrayList<>())
            .add(new Skip(action.target(), "It depends on a change that others have to approve."));
      }
    }
    Map<Origin, Proposal<A>> divided = new LinkedHashMap<>();
    for (Origin part : parts()) {
      divided.put(
          part,
          new Proposal<>(
              actions.getOrDefault(part, List.of()),
              skipped.getOrDefault(part, List.of()),
              targets -> asShownTo(part, proposal.presenter().of(targets).about(targets))));
    }
    return divided;
  }

  /** A revert may have other approvers than the plan that it has its files from. */
  private Overview asShownTo(Origin part, Overview overview) {
    Overview shown = overview.naming(target -> mayKnowOf(part, target));
    if (part.reverts().isEmpty()
        && !(shown.attachments().equals(overview.attachments())
            && shown.facts().equals(overview.facts()))) {
      throw new Impasse(
          "What was sent spans namespaces that different groups approve. Cancel this run, and"
              + " start one for each namespace.");
    }
    return shown;
  }

  private boolean mayKnowOf(Origin part, String target) {
    return kind.namespaceOf(target)
        .map(name -> part.namespace().map(name::equals).orElse(!owned.containsKey(name)))
        .orElse(true);
  }

  private Skip asToldTo(Origin part, Skip skip) {
    return part.namespace()
        .filter(any -> kind.concernsAll(skip))
        .map(namespace -> kind.seenFrom(namespace, skip))
        .orElse(skip);
  }

  private Origin partOf(String target) {
    return kind.namespaceOf(target).filter(owned::containsKey).map(this::part).orElse(whole);
  }

  private Origin part(String namespace) {
    return whole.within(owned.getOrDefault(namespace, whole.scope()), namespace);
  }
}
