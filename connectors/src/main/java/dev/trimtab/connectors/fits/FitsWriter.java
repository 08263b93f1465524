package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import nom.tam.fits.HeaderCard;
import org.jspecify.annotations.Nullable;

/** Writes SDFITS row by row. A table's header is completed when its last row is known. */
final class FitsWriter implements AutoCloseable {
  static final String TABLE_NAME = "SINGLE DISH";

  private final FileChannel file;
  private long end;
  private @Nullable Layout table;
  private long tableStart;
  private int tables;
  private long rows;

  FitsWriter(Path path, List<HeaderCard> primary) throws IOException {
    this.file = FileChannel.open(path, StandardOpenOption.WRITE);
    this.end = write(primaryHeader(primary), 0);
  }

  /** Adds a row, in a new table if its columns are not those of the row before. */
  void add(NewRow row) throws IOException {
    if (row.layout() != table) {
      endTable();
      table = row.layout();
      tables++;
      tableStart = end;
      end = write(tableHeader(table), end);
    }
    end = write(row.bytes(), end);
    rows++;
  }

  /** Completes the file, with primary cards that take the same room as those it began with. */
  void finish(List<HeaderCard> primary) throws IOException {
    endTable();
    write(primaryHeader(primary), 0);
  }

  /** Waits for the disk, so that a power cut after a rename cannot leave a hollow file. */
  void flush() throws IOException {
    file.force(false);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void endTable() throws IOException {
    if (table != null) {
      end = write(ByteBuffer.allocate(Headers.padding(end)), end);
      write(tableHeader(table), tableStart);
      rows = 0;
    }
  }

  private long write(ByteBuffer bytes, long from) throws IOException {
    long at = from;
    while (bytes.hasRemaining()) {
      at += file.write(bytes, at);
    }
    return at;
  }

  private static ByteBuffer primaryHeader(List<HeaderCard> own) {
    var cards = new ArrayList<HeaderCard>();
    cards.add(new HeaderCard("SIMPLE", true));
    cards.add(new HeaderCard("BITPIX", 8));
    cards.add(new HeaderCard("NAXIS", 0));
    cards.add(new HeaderCard("EXTEND", true));
    cards.addAll(own);
    return encoded(cards);
  }

  private ByteBuffer tableHeader(Layout layout) {
    var cards = new ArrayList<HeaderCard>();
    cards.add(new HeaderCard("XTENSION", "BINTABLE"));
    cards.add(new HeaderCard("BITPIX", 8));
    cards.add(new HeaderCard("NAXIS", 2));
    cards.add(new HeaderCard("NAXIS1", layout.width()));
    cards.add(new HeaderCard("NAXIS2", rows));
    cards.add(new HeaderCard("PCOUNT", 0));
    cards.add(new HeaderCard("GCOUNT", 1));
    cards.add(new HeaderCard("TFIELDS", layout.fields().size()));
    int n = 0;
    for (Field field : layout.fields()) {
      n++;
      cards.add(new HeaderCard("TTYPE" + n, field.name()));
      cards.add(new HeaderCard("TFORM" + n, field.form()));
      if (!field.unit().isEmpty()) {
        cards.add(new HeaderCard("TUNIT" + n, field.unit()));
      }
      if (field.isScaled()) {
        cards.add(new HeaderCard("TSCAL" + n, field.scale()));
        cards.add(new HeaderCard("TZERO" + n, field.zero()));
      }
    }
    cards.add(new HeaderCard("EXTNAME", TABLE_NAME));
    cards.add(new HeaderCard("EXTVER", tables));
    cards.add(new HeaderCard("NMATRIX", 1));
    return encoded(cards);
  }

  private static ByteBuffer encoded(List<HeaderCard> cards) {
    var text = new StringBuilder();
    cards.forEach(text::append);
    text.append("END");
    text.append(" ".repeat(Headers.padding(text.length())));
    return ByteBuffer.wrap(text.toString().getBytes(US_ASCII));
  }
}
