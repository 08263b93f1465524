package dev.trimtab.algorithms.spectra;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** The options of a calibration, by the names that the command and the process share. */
public enum CalibrationOption {
  SCAN("N,...", "Only the pairs that hold these scans, such as 6 or 6,10-13."),
  IFNUM("N,...", "Only these spectral windows."),
  PLNUM("N,...", "Only these polarisations."),
  FDNUM("N,...", "Only these feeds."),
  TSYS("K", "The system temperature of scans that have no working diode."),
  TCAL("K", "The diode's temperature, in place of the telescope's or the file's."),
  TAU("OPACITY", "The zenith opacity, which ta* and jy need."),
  TELESCOPE("NAME", "A telescope of the settings. By default the one that TELESCOP names."),
  SCALE("SCALE", "ta (the default), ta* or jy."),
  FRAME("FRAME", "lsrk (the default), barycentric, heliocentric, geocentric or topocentric."),
  CONVENTION("NAME", "radio, optical or relativistic. By default the file's, or else radio."),
  RESTFREQ("MHZ", "The line's rest frequency, in place of the file's."),
  AVERAGE("WHAT,...", "Also average polarisations, the feeds of a nod, or both."),
  BASELINE("DEGREE", "Subtract a polynomial of this degree, fitted to the line-free channels."),
  SMOOTH("CHANNELS", "Average each run of so many channels into one."),
  FLAG("WHAT,...", "Blank interference (auto), channels from 0 such as 100-120, or both.");

  private final String placeholder;
  private final String help;

  CalibrationOption(String placeholder, String help) {
    this.placeholder = placeholder;
    this.help = help;
  }

  static CalibrationOption named(String name) {
    return Arrays.stream(values())
        .filter(option -> option.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s is no option. Use one of %s."
                        .formatted(
                            name,
                            Arrays.stream(values()).map(String::valueOf).collect(joining(", ")))));
  }

  public String placeholder() {
    return placeholder;
  }

  public String help() {
    return help;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
