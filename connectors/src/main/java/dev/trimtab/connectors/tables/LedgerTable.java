package dev.trimtab.connectors.tables;

import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.Ledger;
import dev.trimtab.connectors.store.LedgerEntry;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The ledger for a spreadsheet. An entry with savings has a row for each of its figures. */
public final class LedgerTable {
  /** Earlier entries of a plan repeat its promise, and have realised nothing yet. */
  private static final Set<String> FINAL =
      Set.of("plan-verified", "plan-partly-applied", "plan-rolled-back", "daily-total");

  private static final int DECIMALS = 6;

  private record Line(LedgerEntry entry, Optional<Balance> balance) {
    static Stream<Line> of(LedgerEntry entry) {
      List<Balance> balances = Balance.of(entry.promised(), entry.realised());
      return balances.isEmpty()
          ? Stream.of(new Line(entry, Optional.empty()))
          : balances.stream().map(balance -> new Line(entry, Optional.of(balance)));
    }

    boolean isFinal() {
      return FINAL.contains(entry.event());
    }

    String figure(Function<Balance.Figure, String> part) {
      return balance.map(Balance::figure).map(part).orElse("");
    }

    Optional<BigDecimal> amount(ToDoubleFunction<Balance> part) {
      return balance.map(
          one ->
              BigDecimal.valueOf(part.applyAsDouble(one))
                  .setScale(DECIMALS, RoundingMode.HALF_EVEN));
    }

    Optional<BigDecimal> outcome(ToDoubleFunction<Balance> part) {
      return amount(part).filter(amount -> isFinal());
    }
  }

  private LedgerTable() {}

  /** Holds only a batch of entries at a time, and closes the writer. */
  public static void writeCsv(Ledger ledger, Writer out) throws IOException {
    new TableWriter<Line>()
        .text("recorded_at", l -> l.entry.recordedAt().truncatedTo(ChronoUnit.SECONDS).toString())
        .text("actor", line -> line.entry.actor())
        .text("event", line -> line.entry.event())
        .text("cluster", line -> line.entry.cluster().orElse(""))
        .text("plan_id", line -> line.entry.planId().orElse(""))
        .text("target", line -> line.entry.target().orElse(""))
        .text("detail", line -> line.entry.detail())
        .text("final", line -> Boolean.toString(line.isFinal()))
        .text("figure", line -> line.figure(Balance.Figure::what))
        .text("unit", line -> line.figure(Balance.Figure::unit))
        .text("baseline", line -> line.figure(Balance.Figure::baseline))
        .numberIfAny("promised", line -> line.amount(Balance::promised))
        .numberIfAny("realised", line -> line.outcome(Balance::realised))
        .numberIfAny("realised_measured", line -> line.outcome(Balance::measured))
        .numberIfAny("realised_modelled", line -> line.outcome(Balance::modelled))
        .writeCsv(() -> ledger.all().flatMap(Line::of).iterator(), out);
  }
}
