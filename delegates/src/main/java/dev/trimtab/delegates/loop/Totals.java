package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Yield;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Totals over a plan's actions, and how they read. */
public final class Totals {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Totals() {}

  public static List<Saving> promised(List<JournalEntry> entries) {
    return promised(entries.stream().map(Yield::of));
  }

  /** What the actions that nobody excluded were expected to save. */
  public static List<Saving> promised(Stream<Yield> yields) {
    return Saving.totals(
        yields
            .filter(one -> one.state() != ActionState.EXCLUDED)
            .flatMap(one -> one.promised().stream())
            .toList());
  }

  public static List<Saving> realised(List<JournalEntry> entries) {
    return realised(entries.stream().map(Yield::of));
  }

  public static List<Saving> realised(Stream<Yield> yields) {
    return Saving.totals(yields.flatMap(one -> one.realised().stream()).toList());
  }

  /**
   * What a plan's summary tells of. A move's gain depends on the other moves, so costs come from
   * the plan's own figures, and not from a sum. Figures know no other baseline than the usual.
   */
  public static List<Saving> expected(Stream<Saving> ofActions, List<Figure> figures) {
    List<Saving> all = ofActions.toList();
    if (otherBaseline(all).isPresent()) {
      return all;
    }
    Stream<Saving> costs =
        figures.stream()
            .map(
                one ->
                    new Saving(
                        one.what().toLowerCase(Locale.ROOT),
                        one.before() - one.after(),
                        one.unit(),
                        Saving.BEFORE,
                        Saving.Basis.MODELLED))
            .filter(Saving::measuresCost);
    return Stream.concat(all.stream().filter(one -> !one.measuresCost()), costs).toList();
  }

  /** Such as "11 verified, 1 undone". */
  public static String tally(Map<ActionState, Long> counts) {
    return new TreeMap<>(counts)
        .entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(joining(", "));
  }

  /** Such as "frees 61 cores, takes 2.5 GiB", or "lowers imbalance by 212 points". */
  public static String inWords(List<Saving> savings) {
    List<Saving> totals =
        Saving.totals(
            savings.stream()
                .map(
                    s ->
                        new Saving(
                            s.what(),
                            s.amount(),
                            s.unit(),
                            s.measuresCost() ? s.baseline() : "",
                            Saving.Basis.MODELLED))
                .toList());
    List<Saving> room = totals.stream().filter(one -> !one.measuresCost()).toList();
    List<Saving> costs = totals.stream().filter(Saving::measuresCost).toList();
    String nothing = costs.isEmpty() ? "frees nothing" : noCost(costs.get(0));
    String words =
        Stream.of(
                amounts("frees ", room, 1),
                amounts("takes ", room, -1),
                amounts("lowers ", costs, 1),
                amounts("raises ", costs, -1))
            .flatMap(Optional::stream)
            .collect(joining(", "));
    return (words.isEmpty() ? nothing : words)
        + otherBaseline(savings).map(", against "::concat).orElse("");
  }

  /** What came of some actions, after a semicolon. Empty if there is nothing to tell. */
  public static String outcome(List<Saving> promised, List<Saving> realised) {
    return realised.isEmpty() && promised.stream().allMatch(Saving::measuresCost)
        ? ""
        : "; " + inWords(realised);
  }

  private static String noCost(Saving cost) {
    return cost.baseline().equals(Saving.AT_ONCE) ? "saves nothing" : "changes no cost";
  }

  private static Optional<String> otherBaseline(List<Saving> savings) {
    return savings.stream()
        .filter(Saving::measuresCost)
        .map(Saving::baseline)
        .filter(baseline -> !baseline.equals(Saving.BEFORE))
        .findFirst();
  }

  private static Optional<String> amounts(String verb, List<Saving> totals, int sign) {
    return totals.stream()
        .filter(saving -> sign * saving.amount() > 1e-9)
        .map(
            saving ->
                (saving.measuresCost() ? saving.what() + " by " : "")
                    + counted(rounded(sign * saving.amount()), saving))
        .reduce((a, b) -> a + " and " + b)
        .map(verb::concat);
  }

  private static String counted(String number, Saving saving) {
    boolean one = number.equals("1") && saving.measuresCost();
    return number + " " + (one ? saving.unit().replaceFirst("s$", "") : saving.unit());
  }

  private static String rounded(double amount) {
    return amount >= 100
        ? Long.toString(Math.round(amount))
        : BigDecimal.valueOf(amount).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }
}
