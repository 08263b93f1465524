package dev.trimtab.algorithms.forecast.lstm;

import java.util.Map;
import java.util.function.Function;

/**
 * How the networks read a load.
 *
 * @param parts how many modes, plus one for the residual. Each has a network of its own.
 * @param hints what the networks are told about work with this metadata, always as many numbers
 */
public record Reading(int parts, Function<Map<String, String>, float[]> hints) {
  /** How many samples a network reads. */
  public static final int WINDOW = Window.LENGTH;

  /** The load itself. */
  public static final Reading PLAIN = new Reading(1, metadata -> new float[0]);

  /** Two modes and the residual. In 60 samples, what is slower than that is hardly a swing. */
  public static final Reading MODES = new Reading(3, PLAIN.hints());

  public Reading withHints(Function<Map<String, String>, float[]> hints) {
    return new Reading(parts, hints);
  }

  /** How many numbers a network reads at each step: its part, and the context. */
  int inputs() {
    return 1 + hints.apply(Map.of()).length + Window.TRAITS;
  }

  Window window(double[] history, Map<String, String> metadata) {
    return new Window(history, parts, hints.apply(metadata));
  }
}
