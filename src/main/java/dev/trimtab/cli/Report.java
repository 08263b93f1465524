package dev.trimtab.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trimtab.algorithms.plan.Skip;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Findings as one HTML file that needs no network. */
final class Report {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final String OWN = "/dev/trimtab/cli/";

  record Page(
      String title,
      List<String> summary,
      @Nullable Grid comparison,
      String data,
      String licence,
      List<String> styles,
      List<String> scripts) {}

  record Data(Grid series, List<Skip> skipped, Map<String, ? extends Record> charts) {}

  private Report() {}

  static void write(Trace trace, Findings findings, Writer out) throws IOException {
    write(findings, Charts.bySeries(trace.workloads(), findings.requests()), out);
  }

  /** The charts go by their rows' names, in a form that charts.js draws. */
  static void write(Findings findings, Map<String, ? extends Record> charts, Writer out)
      throws IOException {
    var data = new Data(findings.series(), findings.skipped(), charts);
    var page =
        new Page(
            findings.title(),
            findings.summary(),
            findings.comparison().orElse(null),
            // Only "<" can end a script element, and JSON has it only inside strings.
            new ObjectMapper().writeValueAsString(data).replace("<", "\\u003c"),
            Templates.resource(UPLOT + "LICENSE"),
            List.of(
                Templates.resource(UPLOT + "dist/uPlot.min.css"),
                Templates.resource(OWN + "report.css")),
            List.of(
                Templates.resource(UPLOT + "dist/uPlot.iife.min.js"),
                Templates.resource(OWN + "charts.js"),
                Templates.resource(OWN + "report.js")));
    Templates.fill("report.html", page, out);
  }
}
