package dev.trimtab.algorithms.plan;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values over time, as forms/charts.js draws them. Times are in epoch seconds.
 *
 * @param unit millicores, mebibytes, share, empty for a bare number, or any word
 * @param across what runs from left to right, if it is not time
 */
public record Chart(
    String title, String unit, List<Line> series, List<Mark> marks, @Nullable Across across) {
  public static final String MILLICORES = "millicores";
  public static final String MEBIBYTES = "mebibytes";

  /** Samples further apart than this, such as a nightly job's, have a gap between them. */
  private static final long MOST_SECONDS_JOINED = 900;

  /** One series of a chart. Its pen picks a colour and a dash. */
  public sealed interface Line {}

  /** Evenly spaced whole values, which are far shorter to write. Null is a gap. */
  public record Spans(
      String label, String shape, int pen, long start, long step, List<@Nullable Long> values)
      implements Line {}

  /** A value for each time. Null is a gap. */
  public record Points(
      String label, String shape, int pen, List<Long> times, List<@Nullable Number> values)
      implements Line {}

  /** What lies between {@code lows} and {@code values}. */
  public record Band(
      String label, String shape, int pen, List<Long> times, List<Float> lows, List<Float> values)
      implements Line {}

  /** Values at ascending places on an axis that is not time. Only a band has lows. */
  public record Curve(
      String label,
      String shape,
      int pen,
      List<Double> places,
      List<@Nullable Float> values,
      List<@Nullable Float> lows)
      implements Line {}

  /** A horizontal axis of plain numbers. */
  public record Across(String label, String unit) {}

  /** A moment to point out. */
  public record Mark(String label, long time) {}

  public Chart(String title, String unit, List<Line> series, List<Mark> marks) {
    this(title, unit, series, marks, null);
  }

  public Chart(String title, String unit, List<Line> series) {
    this(title, unit, series, List.of());
  }

  /** Floats, for their shorter text. */
  public static Points line(String label, int pen, List<Long> times, List<Float> values) {
    return new Points(label, "line", pen, times, List.copyOf(values));
  }

  public static Line line(String label, int pen, Series series, double scale) {
    List<Float> values =
        Arrays.stream(series.values()).mapToObj(value -> (float) (value * scale)).toList();
    return line(label, pen, series.times().boxed().toList(), values);
  }

  /** Each value holds until the next. */
  public static Points steps(
      String label, int pen, List<Long> times, List<@Nullable Number> values) {
    return new Points(label, "steps", pen, times, values);
  }

  /** One value across the whole chart. */
  public static Line level(String label, int pen, double value) {
    return new Points(label, "level", pen, List.of(), List.of(value));
  }

  public static Line band(
      String label, int pen, List<Long> times, List<Float> lows, List<Float> highs) {
    return new Band(label, "band", pen, times, lows, highs);
  }

  /** The highest sample in each of at most so many spans, as a mean would hide what matters. */
  public static Line peaks(String label, Series series, double scale, int spans) {
    if (series.isEmpty()) {
      return new Spans(label, "area", 0, 0, 1, List.of());
    }
    long start = series.time(0);
    long length = series.lastTime() - start;
    long spacing = Math.min(MOST_SECONDS_JOINED, length / Math.max(1, series.size() - 1));
    long step = Math.max(length / spans + 1, spacing);
    long[] peaks = new long[(int) (length / step) + 1];
    Arrays.fill(peaks, -1);
    for (int i = 0; i < series.size(); i++) {
      int span = (int) ((series.time(i) - start) / step);
      peaks[span] = Math.max(peaks[span], Math.round(series.value(i) * scale));
    }
    List<@Nullable Long> values =
        Arrays.stream(peaks).<@Nullable Long>mapToObj(peak -> peak < 0 ? null : peak).toList();
    return new Spans(label, "area", 0, start, step, values);
  }
}
