package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.Skip;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Findings as one HTML file that needs no network. */
final class Report {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final String OWN = "/dev/trimtab/cli/";
  private static final String FORMS = "/dev/trimtab/forms/";
  private static final String GRID = "report-grid.js";
  private static final String OVERVIEW = "report-overview.js";
  private static final List<String> MODULES =
      List.of("charts.js", "dom.js", "format.js", "lanes.js", "table.js");

  record Page(
      String title,
      List<String> summary,
      @Nullable Grid comparison,
      String data,
      String licence,
      List<String> styles,
      String importMap,
      String script) {}

  record Data(Grid series, List<Skip> skipped, Map<String, List<Chart>> charts) {}

  /** A table under a heading. The note is a sentence about it, or empty. */
  record Section(String label, String note, Grid grid) {}

  /** Charts that are {@code lanes} share one axis of time. */
  record Overview(List<Chart> charts, boolean lanes, List<Section> sections) {}

  private Report() {}

  static void write(Trace trace, Findings findings, Writer out) throws IOException {
    write(findings, Charts.bySeries(trace.workloads(), findings.requests()), out);
  }

  /** The charts go by their rows' names. */
  static void write(Findings findings, Map<String, List<Chart>> charts, Writer out)
      throws IOException {
    var data = new Data(findings.series(), findings.skipped(), charts);
    Grid comparison = findings.comparison().orElse(null);
    fill(findings.title(), findings.summary(), comparison, data, "report.js", out);
  }

  /** A page with charts of the whole, and tables under them. */
  static void write(
      String title,
      List<String> summary,
      Grid comparison,
      List<Chart> charts,
      List<Section> sections,
      Writer out)
      throws IOException {
    fill(title, summary, comparison, new Overview(charts, false, sections), OVERVIEW, out);
  }

  /** The same, with charts of one span of time under each other. */
  static void writeLanes(
      String title,
      List<String> summary,
      Grid comparison,
      List<Chart> lanes,
      List<Section> sections,
      Writer out)
      throws IOException {
    fill(title, summary, comparison, new Overview(lanes, true, sections), OVERVIEW, out);
  }

  private static void fill(
      String title,
      List<String> summary,
      @Nullable Grid comparison,
      Record data,
      String script,
      Writer out)
      throws IOException {
    var page =
        new Page(
            title,
            summary,
            comparison,
            // Only "<" can end a script element, and JSON has it only inside strings.
            new ObjectMapper().writeValueAsString(data).replace("<", "\\u003c"),
            Templates.resource(UPLOT + "LICENSE"),
            List.of(
                Templates.resource(UPLOT + "dist/uPlot.min.css"),
                Templates.resource(FORMS + "page.css"),
                Templates.resource(OWN + "report.css")),
            importMap(),
            module(OWN + script));
    Templates.fill("report.html", page, out);
  }

  /** Carries the very modules that the server's pages load, as data URLs. */
  private static String importMap() throws IOException {
    Map<String, String> imports = new TreeMap<>();
    imports.put("uPlot.esm.js", dataUrl(Templates.resource(UPLOT + "dist/uPlot.esm.js")));
    imports.put(GRID, dataUrl(module(OWN + GRID)));
    for (String name : MODULES) {
      imports.put(name, dataUrl(module(FORMS + name)));
    }
    return new ObjectMapper().writeValueAsString(Map.of("imports", imports));
  }

  /** A data URL has no folder, so its imports go by file name alone. */
  private static String module(String resource) throws IOException {
    return Templates.resource(resource).replaceAll("(?m)^(import .* from ')[^']*/", "$1");
  }

  private static String dataUrl(String script) {
    return "data:text/javascript;base64,"
        + Base64.getEncoder().encodeToString(script.getBytes(UTF_8));
  }
}
