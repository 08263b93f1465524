package dev.trimtab.delegates.observations;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.trimtab.algorithms.plan.Chart;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Quick-look charts as one SVG file, which needs no script or server to be seen. */
final class Picture {
  private static final int WIDTH = 800;
  private static final int HEIGHT = 180;
  private static final int PITCH = 280;
  private static final Template TEMPLATE =
      Mustache.compiler()
          .compile(
              new InputStreamReader(
                  Objects.requireNonNull(
                      Picture.class.getResourceAsStream("quicklook.svg.mustache")),
                  StandardCharsets.UTF_8));

  record Tick(long at, String label) {}

  record Panel(
      int top,
      String title,
      String across,
      List<Tick> columns,
      List<Tick> rows,
      String band,
      String line) {}

  /** Turns values into pixels. */
  private record Ruler(double least, double span, int from, int to) {
    static Ruler over(Stream<? extends Number> values, int from, int to) {
      DoubleSummaryStatistics all =
          values.filter(Objects::nonNull).mapToDouble(Number::doubleValue).summaryStatistics();
      double least = all.getCount() == 0 ? 0 : all.getMin();
      return new Ruler(least, all.getMax() > least ? all.getMax() - least : 1, from, to);
    }

    double at(double value) {
      return Math.rint(10 * (from + (value - least) / span * (to - from))) / 10;
    }

    /** At 1, 2 or 5 times a power of ten. */
    List<Tick> ticks() {
      double power = Math.pow(10, Math.floor(Math.log10(span / 3)));
      double step = power * (span / power >= 15 ? 5 : span / power >= 6 ? 2 : 1);
      return LongStream.rangeClosed(
              (long) Math.ceil(least / step), (long) Math.floor((least + span) / step))
          .mapToObj(count -> new Tick(Math.round(at(count * step)), written(count * step)))
          .toList();
    }

    private static String written(double value) {
      return new BigDecimal(value, new MathContext(12)).stripTrailingZeros().toPlainString();
    }
  }

  private Picture() {}

  static String of(List<Chart> charts) {
    List<Panel> panels = new ArrayList<>();
    charts.forEach(chart -> panels.add(panel(chart, panels.size() * PITCH)));
    return TEMPLATE.execute(Map.of("height", panels.size() * PITCH, "panels", panels));
  }

  private static Panel panel(Chart chart, int top) {
    List<Chart.Curve> curves = chart.series().stream().map(Chart.Curve.class::cast).toList();
    Ruler x = Ruler.over(curves.stream().flatMap(curve -> curve.places().stream()), 0, WIDTH);
    Ruler y =
        Ruler.over(
            curves.stream()
                .flatMap(curve -> Stream.concat(curve.values().stream(), curve.lows().stream())),
            HEIGHT,
            0);
    StringBuilder band = new StringBuilder();
    StringBuilder line = new StringBuilder();
    for (Chart.Curve curve : curves) {
      trace(curve, x, y, curve.lows().isEmpty() ? line : band);
    }
    Chart.Across across = Objects.requireNonNull(chart.across());
    return new Panel(
        top,
        chart.title().replaceAll("\\p{Cc}", " "),
        across.label() + " in " + across.unit(),
        x.ticks(),
        y.ticks(),
        band.toString(),
        line.toString());
  }

  /** A band is a stroke from each high to its low. A line breaks at a gap. */
  private static void trace(Chart.Curve curve, Ruler x, Ruler y, StringBuilder path) {
    boolean joined = false;
    for (int i = 0; i < curve.places().size(); i++) {
      Float value = curve.values().get(i);
      Float low = curve.lows().isEmpty() ? null : curve.lows().get(i);
      if (value != null) {
        path.append(joined ? 'L' : 'M').append(x.at(curve.places().get(i)));
        path.append(' ').append(y.at(value)).append(low == null ? "" : "V" + y.at(low));
      }
      joined = value != null && low == null;
    }
  }
}
