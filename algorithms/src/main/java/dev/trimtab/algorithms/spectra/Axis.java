package dev.trimtab.algorithms.spectra;

import java.util.Locale;
import java.util.Optional;

/**
 * A spectrum's frequencies in a frame. The names are those of SDFITS, in Hz and m/s.
 *
 * @param restfreq NaN if no line is named
 * @param vframe the telescope's velocity in the frame, positive away from the source
 */
public record Axis(
    Frame frame,
    Convention convention,
    double crval1,
    double crpix1,
    double cdelt1,
    double restfreq,
    double freqres,
    double vframe) {

  /**
   * The axis of raw rows, in the frame that the options ask for.
   *
   * @throws CalibrationException if the rows do not say enough for that
   */
  public static Axis of(Setup setup, CalibrationOptions options, Telescope telescope) {
    if (!(setup.crval1() > 0 && Math.abs(setup.cdelt1()) > 0 && Double.isFinite(setup.crpix1()))) {
      throw new CalibrationException(
          "The rows have no frequency axis. They need CRVAL1, CDELT1 and CRPIX1.");
    }
    Frame written = frameOf(setup.ctype1());
    double vframe = recession(options.frame(), setup, telescope);
    double stretch = doppler(vframe) / doppler(recession(written, setup, telescope));
    double rest = options.restMegahertz().orElse(setup.restfreq() / 1e6) * 1e6;
    return new Axis(
        options.frame(),
        options.convention().orElse(Convention.ofVeldef(normal(setup.veldef()))),
        setup.crval1() * stretch,
        setup.crpix1(),
        setup.cdelt1() * stretch,
        options.restMegahertz().isPresent() ? rest : setup.restfreq(),
        setup.resolution(),
        vframe);
  }

  private static Frame frameOf(String ctype1) {
    String type = normal(ctype1);
    if (type.isEmpty() || type.equals("FREQ")) {
      return Frame.TOPOCENTRIC;
    }
    return afterHyphen(type)
        .filter(frame -> type.startsWith("FREQ"))
        .orElseThrow(
            () ->
                new CalibrationException(
                    "CTYPE1 is \"%s\". It must be FREQ-OBS, or FREQ- with GEO, HEL, BAR or LSR."
                        .formatted(ctype1)));
  }

  /** The file's own figure is the one that the telescope tracked with. Zero is a placeholder. */
  private static double recession(Frame frame, Setup setup, Telescope telescope) {
    if (frame == Frame.TOPOCENTRIC) {
      return 0;
    }
    double stated = Math.abs(setup.vframe());
    if (stated > 0
        && stated < Convention.LIGHT
        && afterHyphen(normal(setup.veldef())).equals(Optional.of(frame))) {
      return setup.vframe();
    }
    Site site = setup.site() != null ? setup.site() : telescope.site();
    if (site == null) {
      throw withoutFrame(
          "The file has no SITELONG and SITELAT, and no telescope with a site was named.");
    }
    if (setup.time() == null) {
      throw withoutFrame("The rows have no date and time in DATE-OBS.");
    }
    return -new Observer(site, setup.time()).correction(frame, setup.pointing());
  }

  private static Optional<Frame> afterHyphen(String text) {
    return Frame.ofCode(text.substring(text.lastIndexOf('-') + 1));
  }

  private static String normal(String text) {
    return text.strip().toUpperCase(Locale.ROOT);
  }

  private static double doppler(double recession) {
    return Math.sqrt((Convention.LIGHT + recession) / (Convention.LIGHT - recession));
  }

  static CalibrationException withoutFrame(String cause) {
    return new CalibrationException(cause + " Give that, or use frame topocentric.");
  }

  public String ctype1() {
    return "FREQ-" + frame.code();
  }

  public String veldef() {
    return convention.code() + "-" + frame.code();
  }

  /** In Hz, of a channel counted from 0. */
  public double frequency(double channel) {
    return crval1 + (channel + 1 - crpix1) * cdelt1;
  }

  public boolean hasVelocity() {
    return restfreq > 0;
  }

  /** In m/s, of a channel counted from 0. */
  public double velocity(double channel) {
    return convention.velocity(frequency(channel), restfreq);
  }

  /** The axis after each run of so many channels has become one. */
  Axis binned(int width) {
    return new Axis(
        frame,
        convention,
        crval1,
        (crpix1 - 0.5) / width + 0.5,
        cdelt1 * width,
        restfreq,
        width == 1 ? freqres : Math.max(freqres, Math.abs(cdelt1) * width),
        vframe);
  }
}
