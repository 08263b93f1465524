package dev.trimtab.connectors.power;

import java.util.Locale;

/** What a running server can draw. Meters report 0 or 65535 when they do not know. */
public final class Plausible {
  private static final double LEAST_WATTS = 1;

  /** Twice a server with eight of the largest GPUs. */
  private static final double MOST_WATTS = 30_000;

  private Plausible() {}

  public static PowerReading reading(double watts, String source) {
    return watts >= LEAST_WATTS && watts <= MOST_WATTS
        ? new PowerReading.Known(watts, source)
        : new PowerReading.Unknown(
            String.format(
                Locale.ROOT, "%s gives %.0f W, which no running host draws.", source, watts));
  }
}
