package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.fits.Layout.Slot;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Reads raw spectra through one buffer, and blanks the channels that are known to be bad. */
final class CountReader {
  /** The mask that dysh writes, a byte for each channel. */
  static final String MASK = "FLAGS";

  private static final int SPURS = 33;
  private static final int CENTRE_SPUR = 16;

  private ByteBuffer buffer = ByteBuffer.allocate(0);

  /**
   * Fills the array with a row's spectrum.
   *
   * @param integration the row's place in its scan, which flags refer to
   */
  float[] read(Row row, int integration, float[] into) {
    SpectraTable table = row.table();
    Field field = table.data().field();
    ByteBuffer stored = stored(table, row.index());
    if (field.type() == 'E' && !field.isScaled()) {
      stored.asFloatBuffer().get(into);
    } else {
      int step = (int) field.width() / into.length;
      for (int channel = 0; channel < into.length; channel++) {
        into[channel] = (float) field.number(stored, channel * step);
      }
    }
    blankSpurs(row, into);
    blankMasked(row, into);
    table.flags().apply(row, integration, into);
    return into;
  }

  /** The same for a row and its copy. */
  long fingerprint(SpectraTable table, int row) {
    var crc = new CRC32C();
    crc.update(stored(table, row));
    return crc.getValue();
  }

  private ByteBuffer stored(SpectraTable table, int row) {
    int width = (int) table.data().field().width();
    if (buffer.capacity() < width) {
      buffer = ByteBuffer.allocate(width);
    }
    return table.spectrum(row, buffer);
  }

  /**
   * As GBTIDL does with the VEGAS spectrometer's. The telescope counts their channels from 1, with
   * VSPRPIX just above the middle. GBTIDL lowers VSPRPIX, and has blanked them by then.
   */
  private static void blankSpurs(Row row, float[] counts) {
    double reference = row.number("VSPRPIX");
    int middle = counts.length / 2 + 1;
    if (row.table().viaGbtidl() || reference != middle) {
      return;
    }
    double first = row.number("VSPRVAL");
    double step = row.number("VSPDELT");
    for (int spur = 0; spur < SPURS; spur++) {
      double channel = Math.rint((spur - first) * step + reference) - 1;
      if (spur != CENTRE_SPUR && step != 0 && channel >= 0 && channel < counts.length) {
        counts[(int) channel] = Float.NaN;
      }
    }
  }

  private static void blankMasked(Row row, float[] counts) {
    Slot mask = row.table().layout().slot(MASK);
    if (mask == null
        || mask.field().count() != counts.length
        || mask.field().width() != counts.length) {
      return;
    }
    ByteBuffer flags = row.stored(mask);
    for (int channel = 0; channel < counts.length; channel++) {
      if (flags.get(channel) != 0 && flags.get(channel) != 'F') {
        counts[channel] = Float.NaN;
      }
    }
  }
}
