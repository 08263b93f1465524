package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.plan.Settings.require;

import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a dish's response. Whatever is not known is null.
 *
 * @param curve the relative gain, as a polynomial in degrees of {@code angle}, constant first
 * @param dpfu the measured peak gain in K/Jy, which takes the place of all that follows
 * @param diameter in metres
 * @param apertureEfficiency at the curve's peak, before the loss to the surface
 * @param surfaceMicrons the surface's rms error
 * @param lossEfficiency what is left after rear spillover and ohmic loss
 */
public record Gain(
    @Nullable List<Double> curve,
    @Nullable Angle angle,
    @Nullable Double dpfu,
    @Nullable Double diameter,
    @Nullable Double apertureEfficiency,
    @Nullable Double surfaceMicrons,
    @Nullable Double lossEfficiency) {

  static final Gain UNKNOWN = new Gain(null, null, null, null, null, null, null);
  private static final double BOLTZMANN = 1.380649e-23;
  private static final double JANSKY = 1e-26;

  /** What a gain curve is a function of. */
  public enum Angle {
    ELEVATION,
    ZENITH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Gain {
    require(curve == null || !curve.isEmpty(), "curve needs a coefficient; [1] is a flat one");
    require(
        curve == null || curve.stream().allMatch(c -> c != null && Double.isFinite(c)),
        "curve must hold only numbers");
    require(curve == null || angle != null, "angle must say what curve takes: elevation or zenith");
    require(dpfu == null || dpfu > 0, "dpfu must be above 0");
    require(diameter == null || diameter > 0, "diameter must be above 0");
    require(isShare(apertureEfficiency), "aperture-efficiency must be above 0 and at most 1");
    require(surfaceMicrons == null || surfaceMicrons >= 0, "surface-microns must not be negative");
    require(isShare(lossEfficiency), "loss-efficiency must be above 0 and at most 1");
  }

  private static boolean isShare(@Nullable Double value) {
    return value == null || (value > 0 && value <= 1);
  }

  /** Kelvin of Ta above the atmosphere for each unit of a scale. */
  double response(Scale scale, double hertz, double elevation) {
    return switch (scale) {
      case TA -> 1;
      case TA_STAR -> known(lossEfficiency, "Ta* needs gain.loss-efficiency");
      case JY -> relative(elevation) * peak(hertz);
    };
  }

  private double relative(double elevation) {
    double[] coefficients =
        known(curve, "Jy needs a gain curve, gain.curve").stream().mapToDouble(c -> c).toArray();
    double gain =
        new PolynomialFunction(coefficients)
            .value(angle == Angle.ZENITH ? 90 - elevation : elevation);
    if (!(gain > 0 && gain < 1.5)) {
      throw new CalibrationException(
          "The gain curve gives %s at an elevation of %s degrees. Give gain.curve a peak of 1, with its constant term first."
              .formatted(Figures.of(gain), Figures.of(elevation)));
    }
    return gain;
  }

  private double peak(double hertz) {
    if (dpfu != null) {
      return dpfu;
    }
    String need = "Jy needs gain.dpfu, or else gain.";
    double radius = known(diameter, need + "diameter") / 2;
    double perfect = JANSKY * Math.PI * radius * radius / (2 * BOLTZMANN);
    // Ruze's formula.
    double phase =
        surfaceMicrons == null ? 0 : 4 * Math.PI * surfaceMicrons * 1e-6 * hertz / Convention.LIGHT;
    return perfect
        * known(apertureEfficiency, need + "aperture-efficiency")
        * Math.exp(-phase * phase)
        * known(lossEfficiency, need + "loss-efficiency");
  }

  private static <T> T known(@Nullable T value, String need) {
    if (value == null) {
      throw new CalibrationException(
          need + ", which this telescope lacks. Set it under trimtab.telescopes, or use scale ta.");
    }
    return value;
  }
}
