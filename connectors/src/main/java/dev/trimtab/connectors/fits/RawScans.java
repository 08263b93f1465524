package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.Frame;
import dev.trimtab.algorithms.spectra.Observer;
import dev.trimtab.algorithms.spectra.Pointing;
import dev.trimtab.algorithms.spectra.Site;
import dev.trimtab.connectors.fits.GeneratedObservation.Flaw;
import dev.trimtab.connectors.fits.GeneratedObservation.Switching;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The physics of a generated observation. The dish's gain is worked out here, not by the
 * calibration's code, so that getting the line back tests that code.
 */
final class RawScans {
  private static final Site SITE = new Site(-79.83983, 38.43312, 824.595);

  /** Near the pole, so that it stays above 23 degrees however long it is observed. */
  private static final Pointing SOURCE = Pointing.icrs(315, 75);

  private static final double LIGHT = 299_792_458;
  private static final double BANDWIDTH = 1_562_500;
  private static final double LINE_SIGMA = 3_000 / Math.sqrt(8 * Math.log(2));
  private static final double TCAL = 2;
  private static final double FEED_DISTANCE = 0.09;
  private static final int INTEGRATION_SECONDS = 4;
  private static final int SLEW_SECONDS = 10;
  private static final Instant J2000 = Instant.parse("2000-01-01T12:00:00Z");
  private static final DateTimeFormatter DATE_OBS = utc("uuuu-MM-dd'T'HH:mm:ss.SS");
  private static final DateTimeFormatter TIMESTAMP = utc("uuuu_MM_dd_HH:mm:ss");

  private final GeneratedObservation wanted;
  private final FitsWriter writer;
  private final NewRow row;
  private final SplittableRandom random;
  private final double[] bandpass;
  private final double[] lineJy;
  private final float[] counts;
  private final double channelHz;
  private final double exposure;

  RawScans(GeneratedObservation wanted, FitsWriter writer) {
    this.wanted = wanted;
    this.writer = writer;
    row = new NewRow(layout(wanted.channels));
    random = new SplittableRandom(wanted.seed);
    bandpass = new double[wanted.channels];
    lineJy = new double[wanted.channels];
    counts = new float[wanted.channels];
    channelHz = BANDWIDTH / wanted.channels;
    exposure = 0.98 * INTEGRATION_SECONDS / phases(wanted);
    for (int channel = 0; channel < bandpass.length; channel++) {
      double x = 2.0 * channel / bandpass.length - 1;
      bandpass[channel] = 1e6 * (1 + 0.05 * Math.sin(9 * x)) * (1 - 0.7 * Math.pow(x, 12));
    }
  }

  static long bytesOfAPair(GeneratedObservation wanted) {
    long rows = 2L * wanted.integrations * wanted.polarisations * feeds(wanted) * phases(wanted);
    return rows * layout(wanted.channels).width();
  }

  void write() throws IOException {
    describeSession();
    long scanSeconds = (long) wanted.integrations * INTEGRATION_SECONDS + SLEW_SECONDS;
    for (int scan = 0; scan < 2 * wanted.pairs; scan++) {
      Instant start = wanted.start.plusSeconds(scan * scanSeconds);
      boolean first = scan % 2 == 0;
      row.set("SCAN", wanted.firstScan + scan);
      row.set("PROCSEQN", first ? 1 : 2);
      row.set("OBSMODE", mode(first) + (wanted.diode ? ":TPWCAL" : ":TPNOCAL"));
      row.set("TIMESTAMP", TIMESTAMP.format(start));
      tune(start);
      for (int k = 0; k < wanted.integrations; k++) {
        integrate(start.plusSeconds((long) k * INTEGRATION_SECONDS), first, k);
      }
    }
  }

  private void describeSession() {
    row.set("OBJECT", wanted.object);
    row.set("PROJID", wanted.project);
    row.set("TELESCOP", "NRAO_GBT");
    row.set("FRONTEND", wanted.frontend);
    row.set("BACKEND", "GENERATED");
    row.set("SITELONG", SITE.longitude());
    row.set("SITELAT", SITE.latitude());
    row.set("SITEELEV", SITE.height());
    row.set("CTYPE2", "RA");
    row.set("CTYPE3", "DEC");
    row.set("CRVAL2", SOURCE.longitude());
    row.set("CRVAL3", SOURCE.latitude());
    row.set("RADESYS", "FK5");
    row.set("EQUINOX", 2000);
    row.set("CTYPE1", "FREQ-OBS");
    row.set("CRPIX1", centrePixel());
    row.set("CDELT1", -channelHz);
    row.set("FREQRES", channelHz);
    row.set("BANDWID", BANDWIDTH);
    row.set("RESTFREQ", wanted.restHz);
    row.set("VELDEF", "RADI-LSR");
    row.set("VELOCITY", trackedVelocity());
    row.set("TUNIT7", "Counts");
    row.set("TSYS", 1);
    row.set("TCAL", TCAL);
    row.set("EXPOSURE", exposure);
    row.set("DURATION", (double) INTEGRATION_SECONDS / phases(wanted));
    row.set("PROCSIZE", 2);
    row.set("SIG", "T");
  }

  private String mode(boolean first) {
    return switch (wanted.switching) {
      case ON_OFF -> first ? "OnOff:PSWITCHON" : "OnOff:PSWITCHOFF";
      case OFF_ON -> first ? "OffOn:PSWITCHOFF" : "OffOn:PSWITCHON";
      case NOD -> "Nod:NONE";
    };
  }

  /** Puts the tracked velocity at the centre of the band, and the line where it then falls. */
  private void tune(Instant time) {
    double recession = -new Observer(SITE, time).correction(Frame.LSRK, SOURCE);
    double toLsrk = Math.sqrt((LIGHT + recession) / (LIGHT - recession));
    double centre = wanted.restHz * (1 - trackedVelocity() / LIGHT) / toLsrk;
    row.set("VFRAME", recession);
    row.set("CRVAL1", centre);
    for (int channel = 0; channel < lineJy.length; channel++) {
      double hertz = (centre - (channel + 1 - centrePixel()) * channelHz) * toLsrk;
      double sigmas = (LIGHT * (1 - hertz / wanted.restHz) - 1e3 * wanted.velocityKmS) / LINE_SIGMA;
      lineJy[channel] = wanted.peakJy * Math.exp(-sigmas * sigmas / 2);
    }
  }

  private void integrate(Instant time, boolean first, int k) throws IOException {
    double elevation = elevation(time);
    row.set("DATE-OBS", DATE_OBS.format(time));
    row.set("ELEVATIO", elevation);
    for (int feed = 0; feed < feeds(wanted); feed++) {
      boolean seesFirst = wanted.switching != Switching.OFF_ON && feed == 0;
      boolean onSource = first == seesFirst;
      row.set("FDNUM", feed);
      row.set("FEEDXOFF", onSource || feeds(wanted) == 1 ? 0 : FEED_DISTANCE * (2 * feed - 1));
      for (int polarisation = 0; polarisation < wanted.polarisations; polarisation++) {
        row.set("PLNUM", polarisation);
        row.set("CRVAL4", -5 - polarisation);
        for (int phase = 0; phase < phases(wanted); phase++) {
          row.set("CAL", phase == 0 ? "F" : "T");
          measure(system(phase), onSource ? kelvinPerJansky(elevation) : 0, k);
        }
      }
    }
  }

  /** Tsys is by definition the mean of the two phases. */
  private double system(int phase) {
    boolean fires = wanted.diode && wanted.flaw != Flaw.DEAD_DIODE;
    return GeneratedObservation.TSYS + (fires ? (phase - 0.5) * TCAL : 0);
  }

  private void measure(double system, double kelvinPerJansky, int k) throws IOException {
    double scatter = (wanted.flaw == Flaw.NOISY ? 5 : 1) / Math.sqrt(channelHz * exposure);
    for (int channel = 0; channel < counts.length; channel++) {
      double kelvin = system + kelvinPerJansky * lineJy[channel];
      counts[channel] =
          (float) (bandpass[channel] * kelvin * (1 + scatter * random.nextGaussian()));
    }
    if (wanted.flaw == Flaw.INTERFERENCE && k % 2 == 0) {
      counts[counts.length / 4] *= (float) (2 + 8 * random.nextDouble());
    }
    row.spectrum(counts);
    writer.add(row);
  }

  /** A 100 m dish with the Green Bank Telescope's efficiencies, under the atmosphere. */
  private double kelvinPerJansky(double elevation) {
    double zenith = 90 - elevation;
    double perfect = 1e-26 * Math.PI * 50 * 50 / (2 * 1.380649e-23);
    double surface = Math.exp(-Math.pow(4 * Math.PI * 230e-6 * wanted.restHz / LIGHT, 2));
    double curve = 0.971 + 1.24e-3 * zenith - 1.31e-5 * zenith * zenith;
    double sky = Math.exp(-GeneratedObservation.TAU / Math.sin(Math.toRadians(elevation)));
    return perfect * 0.71 * surface * 0.99 * curve * sky;
  }

  /** From mean sidereal time, without precession: good to a fifth of a degree. */
  private static double elevation(Instant time) {
    double days = Duration.between(J2000, time).toSeconds() / 86_400.0;
    double sidereal = 280.46061837 + 360.98564736629 * days + SITE.longitude();
    double hour = Math.toRadians(sidereal - SOURCE.longitude());
    double latitude = Math.toRadians(SITE.latitude());
    double dec = Math.toRadians(SOURCE.latitude());
    return Math.toDegrees(
        Math.asin(
            Math.sin(latitude) * Math.sin(dec)
                + Math.cos(latitude) * Math.cos(dec) * Math.cos(hour)));
  }

  /** A round figure near the line's, as an observer would choose. */
  private double trackedVelocity() {
    return 20_000.0 * Math.round(wanted.velocityKmS / 20);
  }

  private int centrePixel() {
    return wanted.channels / 2 + 1;
  }

  private static int feeds(GeneratedObservation wanted) {
    return wanted.switching == Switching.NOD ? 2 : 1;
  }

  private static int phases(GeneratedObservation wanted) {
    return wanted.diode ? 2 : 1;
  }

  private static Layout layout(int channels) {
    var fields = new ArrayList<Field>();
    fields.addAll(
        List.of(Field.text("OBJECT", 32), Field.real("BANDWID", "Hz"), Field.text("DATE-OBS", 22)));
    fields.addAll(
        List.of(Field.real("DURATION", "s"), Field.real("EXPOSURE", "s"), Field.real("TSYS", "K")));
    fields.addAll(List.of(Field.spectrum(channels, ""), Field.real("TCAL", "K")));
    names("TUNIT7 CTYPE1 CTYPE2 CTYPE3 RADESYS VELDEF").forEach(n -> fields.add(Field.text(n, 8)));
    names("OBSMODE PROJID TIMESTAMP TELESCOP FRONTEND BACKEND")
        .forEach(n -> fields.add(Field.text(n, 32)));
    names("SIG CAL").forEach(n -> fields.add(Field.text(n, 1)));
    names("CRVAL1 CDELT1 RESTFREQ FREQRES").forEach(n -> fields.add(Field.real(n, "Hz")));
    names("CRVAL2 CRVAL3 ELEVATIO FEEDXOFF FEEDEOFF SITELONG SITELAT")
        .forEach(n -> fields.add(Field.real(n, "deg")));
    names("VFRAME VELOCITY").forEach(n -> fields.add(Field.real(n, "m/s")));
    fields.addAll(
        List.of(Field.real("CRPIX1", ""), Field.real("EQUINOX", ""), Field.real("SITEELEV", "m")));
    names("SCAN PROCSEQN PROCSIZE IFNUM PLNUM FDNUM CRVAL4")
        .forEach(n -> fields.add(Field.whole(n)));
    return new Layout(fields);
  }

  private static Stream<String> names(String spaced) {
    return Stream.of(spaced.split(" ", -1));
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
  }
}
