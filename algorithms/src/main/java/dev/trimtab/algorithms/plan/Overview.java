package dev.trimtab.algorithms.plan;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a plan shows as a whole, beside its actions. */
public record Overview(
    List<Figure> figures,
    Optional<HostLoads> hosts,
    Optional<HostWatts> watts,
    Optional<Timeline> timeline,
    List<Facts> facts,
    List<Attachment> attachments,
    List<Shortfall> shortfalls) {
  public static final Overview NONE =
      new Overview(List.of(), Optional.empty(), List.of(), List.of(), List.of());

  public Overview {
    figures = List.copyOf(figures);
    facts = List.copyOf(facts);
    attachments = List.copyOf(attachments);
    shortfalls = List.copyOf(shortfalls);
  }

  /** Of a plan that has no watts or timeline to show. */
  public Overview(
      List<Figure> figures,
      Optional<HostLoads> hosts,
      List<Facts> facts,
      List<Attachment> attachments,
      List<Shortfall> shortfalls) {
    this(figures, hosts, Optional.empty(), Optional.empty(), facts, attachments, shortfalls);
  }

  /** Of a plan that is about hosts' watts. */
  public static Overview of(
      List<Figure> figures, HostWatts watts, List<Facts> facts, List<Shortfall> shortfalls) {
    return new Overview(
        figures,
        Optional.empty(),
        Optional.of(watts),
        Optional.empty(),
        facts,
        List.of(),
        shortfalls);
  }

  /** Of a plan that is about time, and what it does for its goal. */
  public static Overview of(Figure goal, Timeline timeline, List<Shortfall> shortfalls) {
    return new Overview(
        List.of(goal),
        Optional.empty(),
        Optional.empty(),
        Optional.of(timeline),
        List.of(),
        List.of(),
        shortfalls);
  }

  /** Without what tells only of actions on other targets. */
  public Overview about(Set<String> targets) {
    return new Overview(
        figures,
        hosts.map(all -> all.shiftedBy(targets)),
        watts.map(all -> all.shiftedBy(targets)),
        timeline,
        facts.stream().filter(one -> !Collections.disjoint(targets, one.about())).toList(),
        attachments.stream().filter(one -> !Collections.disjoint(targets, one.about())).toList(),
        shortfalls);
  }

  /** Without anything that names a target which its readers may not know of. */
  public Overview naming(Predicate<String> allowed) {
    return new Overview(
        figures,
        hosts,
        watts,
        timeline.map(all -> all.naming(allowed)),
        facts.stream().filter(one -> one.about().stream().allMatch(allowed)).toList(),
        attachments.stream().filter(one -> one.about().stream().allMatch(allowed)).toList(),
        shortfalls.stream().map(one -> one.naming(allowed)).toList());
  }

  /** What still holds when the actions are taken back later: no amount does. */
  public Overview timeless() {
    return new Overview(List.of(), Optional.empty(), facts, attachments, List.of());
  }

  public Overview with(List<Attachment> others) {
    return new Overview(figures, hosts, watts, timeline, facts, others, shortfalls);
  }
}
