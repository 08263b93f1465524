package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.Period;
import dev.trimtab.connectors.store.Rollback;
import dev.trimtab.connectors.store.SavingCourse;
import dev.trimtab.connectors.store.SavingTotals;
import dev.trimtab.connectors.tables.LedgerTable;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What has come of the plans, for operators and admins. */
@RestController
@Tag(name = "Oversight")
public final class OutcomesApi {
  record SavingsView(String period, long stepSeconds, Instant until, List<FigureView> figures) {}

  /**
   * Amounts are running sums over the ended plans. {@code realised} is {@code measured} plus {@code
   * modelled}. The two series hold the mean of each step since {@code mean.from}.
   */
  record FigureView(
      String what,
      String unit,
      String baseline,
      double promised,
      double realised,
      double measured,
      double modelled,
      SavingCourse.Level mean,
      List<Double> promisedSeries,
      List<Double> realisedSeries) {
    static FigureView of(SavingCourse course) {
      Balance now = course.now();
      return new FigureView(
          now.figure().what(),
          now.figure().unit(),
          now.figure().baseline(),
          now.promised(),
          now.realised(),
          now.measured(),
          now.modelled(),
          course.mean(),
          course.steps().stream().map(SavingCourse.Level::promised).toList(),
          course.steps().stream().map(SavingCourse.Level::realised).toList());
    }
  }

  record CountView(String cluster, String kind, String state, int plans) {}

  private final Loop loop;
  private final Callers callers;

  OutcomesApi(Loops loops, Callers callers) {
    this.loop = loops.independent();
    this.callers = callers;
  }

  @Operation(
      summary = "Promised and realised savings over time",
      description =
          "`period` is hour, day, month or all; by default the shortest that shows everything.")
  @GetMapping("/api/savings")
  SavingsView savings(
      @RequestParam(defaultValue = "") String cluster,
      @RequestParam(defaultValue = "") String period) {
    callers.overseer();
    Options given = new Options(Map.of("cluster", cluster, "period", period));
    SavingTotals savings = loop.store().statistics().savings();
    Instant now = loop.now();
    Period shown =
        given.choice("period", List.of(Period.values())).orElseGet(() -> savings.fitting(now));
    return new SavingsView(
        shown.toString(),
        shown.step().toSeconds(),
        now,
        savings.courses(given.get("cluster"), shown, now).stream().map(FigureView::of).toList());
  }

  @Operation(summary = "How many stored plans there are of each cluster, kind and state")
  @GetMapping("/api/plan-counts")
  List<CountView> planCounts() {
    callers.overseer();
    return loop.store().statistics().planCounts().stream()
        .map(c -> new CountView(c.cluster(), c.kind(), c.state().toString(), c.plans()))
        .toList();
  }

  @Operation(summary = "The changes that were undone or reverted, and why, newest first")
  @GetMapping("/api/rollbacks")
  List<Rollback> rollbacks(
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    return loop.store().statistics().rollbacks(Paging.page(limit, offset));
  }

  @Operation(summary = "The whole ledger as CSV, oldest first")
  @GetMapping("/api/ledger.csv")
  void ledgerCsv(HttpServletResponse response) throws IOException {
    callers.overseer();
    response.setContentType("text/csv;charset=UTF-8");
    response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=trimtab-ledger.csv");
    LedgerTable.writeCsv(loop.store().ledger(), response.getWriter());
  }
}
