package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.Axis;
import dev.trimtab.algorithms.spectra.Quality;
import dev.trimtab.algorithms.spectra.Scale;
import dev.trimtab.algorithms.spectra.Spectrum;
import java.util.Collection;
import java.util.List;

/** Makes the rows of one output table. */
final class OutputRows {
  private static final int STOKES_I = 1;
  private static final int DOUBTS_WIDTH = 240;
  private static final double LIGHT = 299_792_458;

  private final NewRow row;

  OutputRows(int channels, Scale scale, Collection<SpectraTable> inputs) {
    // GBTIDL and dysh expect DATA to be the seventh column.
    List<Field> own =
        List.of(
            Field.text("OBJECT", 32),
            Field.real("BANDWID", "Hz"),
            Field.text("DATE-OBS", 22),
            Field.real("DURATION", "s"),
            Field.real("EXPOSURE", "s"),
            Field.real("TSYS", "K"),
            Field.spectrum(channels, scale.unit()),
            Field.text("TDIM7", 16),
            Field.text("TUNIT7", 6),
            Field.text("TSCALE", 4),
            Field.text("CTYPE1", 8),
            Field.text("CUNIT1", 2),
            Field.real("CRVAL1", "Hz"),
            Field.real("CRPIX1", ""),
            Field.real("CDELT1", "Hz"),
            Field.real("RESTFREQ", "Hz"),
            Field.real("FREQRES", "Hz"),
            Field.text("VELDEF", 8),
            Field.real("VFRAME", "m/s"),
            Field.real("VELOCITY", "m/s"),
            Field.whole("CRVAL4"),
            Field.whole("REFSCAN"),
            Field.whole("NINTEG"),
            Field.whole("NGIVEN"),
            Field.real("RMS", scale.unit()),
            Field.real("RMSIDEAL", scale.unit()),
            Field.real("FLAGFRAC", ""),
            Field.text("DOUBTS", DOUBTS_WIDTH));
    row = new NewRow(OutputColumns.of(own, inputs));
  }

  /** Valid until the next call. */
  NewRow of(Reduced reduced, List<String> doubts) {
    Spectrum spectrum = reduced.spectrum();
    int channels = spectrum.data().length;
    row.copy(reduced.first());
    row.spectrum(spectrum.data());
    row.set("TDIM7", "(" + channels + ",1,1,1)");
    row.set("TUNIT7", spectrum.scale().unit());
    row.set("TSCALE", scaleName(spectrum.scale()));
    row.set("DURATION", reduced.duration());
    row.set("EXPOSURE", spectrum.exposure());
    row.set("TSYS", spectrum.tsys());
    row.set("REFSCAN", reduced.pairs().get(0).reference().scan().number());
    if (reduced.pairs().stream().map(pair -> pair.tuning().stokes()).distinct().count() > 1) {
      row.set("CRVAL4", STOKES_I);
    }
    setAxis(spectrum.axis(), channels, reduced.first());
    setQuality(spectrum.quality(), doubts);
    return row;
  }

  private void setAxis(Axis axis, int channels, Row raw) {
    row.set("CTYPE1", axis.ctype1());
    row.set("CUNIT1", "Hz");
    row.set("CRVAL1", axis.crval1());
    row.set("CRPIX1", axis.crpix1());
    row.set("CDELT1", axis.cdelt1());
    row.set("BANDWID", Math.abs(axis.cdelt1()) * channels);
    row.set("RESTFREQ", axis.restfreq());
    row.set("FREQRES", axis.freqres());
    row.set("VELDEF", axis.veldef());
    row.set("VFRAME", axis.vframe());
    if (!raw.text("VELDEF").equals(axis.veldef())) {
      row.set("VELOCITY", sourceVelocity(raw, axis));
    }
  }

  /** VELDEF also says how VELOCITY is meant, so a new VELDEF needs it restated. */
  private static double sourceVelocity(Row raw, Axis axis) {
    double beta = raw.number("VELOCITY") / LIGHT;
    String veldef = Layout.upper(raw.text("VELDEF"));
    double ofRest =
        veldef.startsWith("RADI")
            ? 1 - beta
            : veldef.startsWith("OPTI") ? 1 / (1 + beta) : doppler(-beta);
    boolean sameFrame = veldef.endsWith("-" + axis.frame().code());
    // Zero is a placeholder, unless the frame is the telescope's own.
    if (!sameFrame && raw.number("VFRAME") == 0 && !veldef.matches(".*-(OBS|TOP)")) {
      return Double.NaN;
    }
    double shift = doppler(axis.vframe() / LIGHT) / doppler(raw.number("VFRAME") / LIGHT);
    return axis.convention().velocity(sameFrame ? ofRest : ofRest * shift, 1);
  }

  private static double doppler(double beta) {
    return Math.sqrt((1 + beta) / (1 - beta));
  }

  private void setQuality(Quality quality, List<String> doubts) {
    row.set("NINTEG", quality.integrations());
    row.set("NGIVEN", quality.givenTsys());
    row.set("RMS", quality.noise());
    row.set("RMSIDEAL", quality.expectedNoise());
    row.set("FLAGFRAC", quality.flagged());
    row.set("DOUBTS", String.join(" ", doubts));
  }

  private static String scaleName(Scale scale) {
    return switch (scale) {
      case TA -> "Ta";
      case TA_STAR -> "Ta*";
      case JY -> "Flux";
    };
  }
}
