package dev.trimtab.delegates.loop;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Timeline;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Reversal;
import dev.trimtab.connectors.store.Reversals;
import dev.trimtab.connectors.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A plan as a whole, as /api gives it to pages and to the command line.
 *
 * @param leftOut the actions of an approved plan that are neither in place nor still to come
 */
public record OverviewView(
    List<Integer> leftOut,
    List<FigureView> figures,
    Optional<Loads> loads,
    Optional<WattsView> watts,
    Optional<Timeline> timeline,
    List<FactsView> facts,
    List<AttachmentView> attachments,
    List<Shortfall> shortfalls) {
  /**
   * A measure of the cluster.
   *
   * @param after absent once any action is left out, unless the hosts' watts tell it
   * @param afterAll what all of the plan's actions would make it
   */
  public record FigureView(
      String what,
      String unit,
      String meaning,
      double before,
      Optional<Double> after,
      double afterAll) {
    static FigureView of(Figure figure, boolean whole, Optional<WattsView> watts) {
      Optional<Double> after =
          whole
              ? Optional.of(figure.after())
              : watts.filter(any -> figure.unit().equals("W")).map(WattsView::excessAfter);
      return new FigureView(
          figure.what(), figure.unit(), figure.meaning(), figure.before(), after, figure.after());
    }
  }

  /** Each list of amounts has one for each resource. */
  public record Loads(
      List<HostLoads.Resource> resources, List<HostView> hosts, List<ShiftView> shifts) {
    static Loads of(HostLoads loads, Map<String, Integer> numbers, Set<String> counted) {
      Map<String, List<Double>> after = loads.shiftedBy(counted).after();
      return new Loads(
          loads.resources(),
          loads.hosts().stream().map(host -> HostView.of(host, after)).toList(),
          loads.shifts().stream().map(shift -> ShiftView.of(shift, numbers)).toList());
    }
  }

  /** What a host holds before the plan, and after the actions that are not left out. */
  public record HostView(
      String name,
      Optional<String> mark,
      List<Double> capacity,
      List<Double> before,
      List<Double> after) {
    static HostView of(HostLoads.Host host, Map<String, List<Double>> after) {
      List<Double> held = requireNonNull(after.get(host.name()));
      return new HostView(host.name(), host.mark(), host.capacity(), host.used(), held);
    }
  }

  /** What one action adds to one host. */
  public record ShiftView(int action, String host, List<Double> amounts) {
    static ShiftView of(HostLoads.Shift shift, Map<String, Integer> numbers) {
      return new ShiftView(
          requireNonNull(numbers.get(shift.target())), shift.host(), shift.amounts());
    }
  }

  /** What must be read before these actions are approved. */
  public record FactsView(String title, List<Integer> actions, List<Facts.Fact> rows) {}

  /** A file that these actions come from. Files are numbered from 1. */
  public record AttachmentView(
      int number, String name, String digest, String text, List<Integer> actions) {}

  public static OverviewView of(Plan plan, Store store) {
    return of(store.overviews().of(plan.id()), plan, store);
  }

  public static OverviewView of(Overview overview, Plan plan, Store store) {
    List<JournalEntry> entries =
        overview.equals(Overview.NONE) ? List.of() : store.journal().of(plan.id());
    Map<String, Integer> numbers =
        entries.stream().collect(toMap(JournalEntry::target, JournalEntry::number));
    Set<String> counted = wasApproved(plan, store) ? kept(entries, plan, store) : numbers.keySet();
    List<Integer> leftOut =
        entries.stream()
            .filter(entry -> !counted.contains(entry.target()))
            .map(JournalEntry::number)
            .toList();
    Optional<WattsView> watts = overview.watts().map(all -> WattsView.of(all, numbers, counted));
    return new OverviewView(
        leftOut,
        overview.figures().stream()
            .map(one -> FigureView.of(one, leftOut.isEmpty(), watts))
            .toList(),
        overview.hosts().map(loads -> Loads.of(loads, numbers, counted)),
        watts,
        overview.timeline(),
        overview.facts().stream()
            .map(one -> new FactsView(one.title(), numbered(one.about(), numbers), one.rows()))
            .toList(),
        attachments(overview, numbers),
        overview.shortfalls().stream()
            .filter(one -> one.targets().size() + one.unnamed() > 0)
            .toList());
  }

  private static boolean wasApproved(Plan plan, Store store) {
    return store.decisions().on(plan.id()).filter(one -> !one.approved().isEmpty()).isPresent();
  }

  private static Set<String> kept(List<JournalEntry> entries, Plan plan, Store store) {
    Reversals reversals = store.journal().reversals(plan.id());
    return entries.stream()
        .filter(entry -> entry.state().isOpen() || entry.state().isInPlace())
        .filter(entry -> reversals.of(entry).filter(Reversal::isDone).isEmpty())
        .map(JournalEntry::target)
        .collect(toSet());
  }

  private static List<AttachmentView> attachments(Overview overview, Map<String, Integer> numbers) {
    List<AttachmentView> views = new ArrayList<>();
    for (Attachment file : overview.attachments()) {
      List<Integer> actions = numbered(file.about(), numbers);
      views.add(
          new AttachmentView(views.size() + 1, file.name(), file.digest(), file.text(), actions));
    }
    return views;
  }

  private static List<Integer> numbered(List<String> targets, Map<String, Integer> numbers) {
    return targets.stream().map(numbers::get).filter(Objects::nonNull).sorted().toList();
  }
}
