package dev.trimtab.algorithms.spectra;

import dev.trimtab.algorithms.plan.Chart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plots a spectrum in a bounded number of points. */
public final class QuickLook {
  /** About 20 kB of JSON. */
  private static final int POINTS = 512;

  private QuickLook() {}

  /**
   * Against velocity if the spectrum has a rest frequency, and else against frequency. A point is
   * the mean of a run of channels, in a band of their extremes, so that no narrow line is lost.
   */
  public static Chart of(Spectrum spectrum) {
    float[] data = spectrum.data();
    Axis axis = spectrum.axis();
    int width = (data.length + POINTS - 1) / POINTS;
    int points = (data.length + width - 1) / width;
    boolean ascending = place(axis, 0) < place(axis, 1);
    List<Double> places = new ArrayList<>();
    List<@Nullable Float> lows = new ArrayList<>();
    List<@Nullable Float> means = new ArrayList<>();
    List<@Nullable Float> highs = new ArrayList<>();
    for (int point = 0; point < points; point++) {
      int from = (ascending ? point : points - 1 - point) * width;
      int to = Math.min(data.length, from + width);
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      double sum = 0;
      int count = 0;
      for (int channel = from; channel < to; channel++) {
        if (Float.isFinite(data[channel])) {
          low = Math.min(low, data[channel]);
          high = Math.max(high, data[channel]);
          sum += data[channel];
          count++;
        }
      }
      places.add(Math.rint(place(axis, (from + to - 1) / 2.0) * 1e6) / 1e6);
      lows.add(count == 0 ? null : low);
      means.add(count == 0 ? null : (float) (sum / count));
      highs.add(count == 0 ? null : high);
    }
    String quantity = spectrum.scale().quantity();
    List<Chart.Line> lines = new ArrayList<>();
    String label = width == 1 ? quantity : "Mean of " + width + " channels";
    lines.add(new Chart.Curve(label, "line", 0, places, means, List.of()));
    if (width > 1) {
      lines.add(new Chart.Curve("Their range", "band", 2, places, highs, lows));
    }
    Chart.Across across =
        axis.hasVelocity()
            ? new Chart.Across(
                "Velocity (%s, %s)".formatted(axis.frame().label(), axis.convention()), "km/s")
            : new Chart.Across("Frequency (%s)".formatted(axis.frame().label()), "MHz");
    return new Chart(quantity, spectrum.scale().unit(), lines, List.of(), across);
  }

  private static double place(Axis axis, double channel) {
    return axis.hasVelocity() ? axis.velocity(channel) / 1e3 : axis.frequency(channel) / 1e6;
  }
}
