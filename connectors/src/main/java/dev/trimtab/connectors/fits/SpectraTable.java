package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.fits.Layout.Slot;
import java.nio.ByteBuffer;
import java.util.Map;
import nom.tam.fits.HeaderCard;

/**
 * One table of spectra in an open file.
 *
 * @param rowsBefore those in the file's earlier tables of spectra
 * @param keywords of its header and the primary one: any of them may stand for a column
 * @param data the column that holds the spectrum
 * @param flags the user's flags that lie beside the file
 * @param viaGbtidl whether GBTIDL wrote it, and so has blanked its spurs
 */
record SpectraTable(
    Source source,
    long start,
    int rowsBefore,
    int rows,
    Layout layout,
    Map<String, HeaderCard> keywords,
    Slot data,
    FlagFile flags,
    boolean viaGbtidl) {

  int channels() {
    return data.field().count();
  }

  /** Reads everything but the spectrum. */
  Row row(int number) {
    int width = (int) layout.width();
    var bytes = ByteBuffer.allocate(width - (int) data.field().width());
    source.read(bytes.limit(data.offset()), position(number));
    source.read(bytes.limit(bytes.capacity()), position(number) + data.end());
    return new Row(this, number, bytes);
  }

  /** Reads the spectrum as it is stored, into the start of a buffer that is large enough. */
  ByteBuffer spectrum(int number, ByteBuffer into) {
    source.read(into.clear().limit((int) data.field().width()), position(number) + data.offset());
    return into.flip();
  }

  private long position(int row) {
    return start + row * layout.width();
  }
}
