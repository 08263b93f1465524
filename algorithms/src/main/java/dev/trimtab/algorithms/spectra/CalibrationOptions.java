package dev.trimtab.algorithms.spectra;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * What one calibration is asked to do. {@link CalibrationOption} explains each part.
 *
 * @param texts the options that were given, in a fixed order; {@link #of} makes the same from them
 */
public record CalibrationOptions(
    Numbers scans,
    Numbers windows,
    Numbers polarisations,
    Numbers feeds,
    OptionalDouble tsys,
    OptionalDouble tcal,
    OptionalDouble tau,
    Optional<String> telescope,
    Scale scale,
    Frame frame,
    Optional<Convention> convention,
    OptionalDouble restMegahertz,
    boolean averagePolarisations,
    boolean averageFeeds,
    OptionalInt baseline,
    int smooth,
    boolean flagInterference,
    Numbers flaggedChannels,
    Map<String, String> texts) {

  /** The name of every option. */
  public static final List<String> NAMES =
      Arrays.stream(CalibrationOption.values()).map(String::valueOf).toList();

  private static final String AUTO = "auto";

  private enum Across {
    POLARISATIONS,
    FEEDS,
    BOTH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public CalibrationOptions {
    if (scale != Scale.TA && tau.isEmpty()) {
      throw new IllegalArgumentException(
          "scale %s needs the zenith opacity. Give it as tau (--tau), or 0 to leave the atmosphere out."
              .formatted(scale));
    }
  }

  public static CalibrationOptions defaults() {
    return of(Map.of());
  }

  /**
   * Reads options by name. A blank text is one that was not given.
   *
   * @throws IllegalArgumentException with a sentence that starts with the option's name
   */
  public static CalibrationOptions of(Map<String, String> named) {
    Map<CalibrationOption, String> given = new EnumMap<>(CalibrationOption.class);
    named.forEach((name, text) -> given.put(CalibrationOption.named(name), text.strip()));
    given.values().removeIf(String::isEmpty);
    Map<String, String> texts = new LinkedHashMap<>();
    given.forEach((option, text) -> texts.put(option.toString(), text));
    return read(
        option -> new OptionText(option, given.getOrDefault(option, "")),
        Collections.unmodifiableMap(texts));
  }

  private static CalibrationOptions read(
      Function<CalibrationOption, OptionText> given, Map<String, String> texts) {
    List<Across> across =
        given.apply(CalibrationOption.AVERAGE).parts().stream()
            .flatMap(part -> part.choice(Across.values()).stream())
            .toList();
    List<OptionText> flags = given.apply(CalibrationOption.FLAG).parts();
    List<Numbers.Range> flagged =
        flags.stream()
            .filter(flag -> !flag.text().equalsIgnoreCase(AUTO))
            .map(flag -> flag.range("auto, or channels such as 100-120"))
            .toList();
    String kelvin = "a temperature in kelvin, above 0";
    return new CalibrationOptions(
        given.apply(CalibrationOption.SCAN).numbers(),
        given.apply(CalibrationOption.IFNUM).numbers(),
        given.apply(CalibrationOption.PLNUM).numbers(),
        given.apply(CalibrationOption.FDNUM).numbers(),
        given.apply(CalibrationOption.TSYS).number(1e-6, 1e9, kelvin),
        given.apply(CalibrationOption.TCAL).number(1e-6, 1e9, kelvin),
        given.apply(CalibrationOption.TAU).number(0, 5, "a zenith opacity from 0 to 5"),
        Optional.of(given.apply(CalibrationOption.TELESCOPE).text()).filter(t -> !t.isEmpty()),
        given.apply(CalibrationOption.SCALE).choice(Scale.values()).orElse(Scale.TA),
        given.apply(CalibrationOption.FRAME).choice(Frame.values()).orElse(Frame.LSRK),
        given.apply(CalibrationOption.CONVENTION).choice(Convention.values()),
        given.apply(CalibrationOption.RESTFREQ).number(10, 5e6, "MHz, such as 4829.6594"),
        across.contains(Across.POLARISATIONS) || across.contains(Across.BOTH),
        across.contains(Across.FEEDS) || across.contains(Across.BOTH),
        given.apply(CalibrationOption.BASELINE).whole(0, Baseline.HIGHEST_DEGREE),
        given.apply(CalibrationOption.SMOOTH).whole(1, 65_536).orElse(1),
        flagged.size() < flags.size(),
        new Numbers(flagged),
        texts);
  }
}
