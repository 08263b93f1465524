package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import nom.tam.fits.FitsException;
import nom.tam.fits.Header;
import nom.tam.util.FitsInputStream;

/** Walks the headers of a FITS file, and holds them against the file's size. */
final class Headers {
  static final int BLOCK = 2880;
  static final int CARD = 80;
  private static final String PRIMARY = "SIMPLE  =";
  private static final int LINE_END = "\r\n".length();
  private static final int MAX_BLOCKS = 2_000;
  private static final int MAX_UNITS = 1_000;

  /** The library would log each oddity of a header. Held here, or the setting is collected. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("nom.tam");

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  /** A header, and where its data start. */
  record Unit(Header header, long start) {}

  private Headers() {}

  /** The primary header, then those of the extensions. */
  static List<Unit> of(Source source) {
    if (source.size() == 0) {
      throw source.problem("it is empty.");
    }
    requireFits(source, bytes(source, 0, CARD));
    var units = new ArrayList<Unit>();
    long at = 0;
    do {
      if (units.size() == MAX_UNITS) {
        throw source.problem("it has over " + MAX_UNITS + " extensions. Split it.");
      }
      Unit unit = unit(source, at);
      long length = dataLength(source, unit.header());
      if (length > source.size() - unit.start()) {
        throw truncated(source, "its headers describe " + (unit.start() + length));
      }
      units.add(unit);
      at = unit.start() + length + padding(length);
    } while (at < source.size() && opensExtension(bytes(source, at, "XTENSION".length())));
    requireEnd(source, at);
    return units;
  }

  /** Other bytes would be data left unread, or a sign that the rows have shifted. */
  private static void requireEnd(Source source, long end) {
    long extra = source.size() - end;
    if (extra <= LINE_END) {
      return;
    }
    if (startsWith(bytes(source, end, CARD), 0, PRIMARY)) {
      throw source.problem("it is several FITS files joined end to end. Give them one by one.");
    }
    if (extra % BLOCK != 0) {
      throw source.problem(
          "it is %d bytes longer than its headers describe, as when a file is copied as text or is still being written. Copy it again."
              .formatted(extra));
    }
  }

  static boolean opensAsFits(Source source) {
    return startsWith(bytes(source, 0, CARD), 0, PRIMARY);
  }

  static void requireFits(Source source, byte[] start) {
    if (!startsWith(start, 0, PRIMARY)) {
      throw source.problem(
          "it is not a FITS file, plain or gzipped: it does not start with SIMPLE.");
    }
  }

  static int padding(long length) {
    return Math.floorMod(-length, BLOCK);
  }

  /** The standard allows other records after the last extension. */
  private static boolean opensExtension(byte[] start) {
    return "XTENSION".startsWith(new String(start, US_ASCII));
  }

  private static Unit unit(Source source, long from) {
    var cards = new ByteArrayOutputStream();
    byte[] block;
    do {
      block = bytes(source, from + cards.size(), BLOCK);
      if (block.length < BLOCK) {
        throw truncated(source, "it ends inside a header");
      }
      if (cards.size() == MAX_BLOCKS * BLOCK) {
        throw damaged(source, "no END within " + MAX_BLOCKS * BLOCK / CARD + " cards");
      }
      cards.writeBytes(block);
    } while (!hasEnd(block));
    try (var in = new FitsInputStream(new ByteArrayInputStream(cards.toByteArray()), BLOCK)) {
      return new Unit(new Header(in), from + cards.size());
    } catch (IOException | FitsException | IllegalArgumentException e) {
      throw damaged(source, FitsText.printable(String.valueOf(e.getMessage())));
    }
  }

  private static boolean hasEnd(byte[] block) {
    for (int card = 0; card < BLOCK; card += CARD) {
      if (startsWith(block, card, "END     ")) {
        return true;
      }
    }
    return false;
  }

  /** Without padding, which some writers leave off the last table. */
  private static long dataLength(Source source, Header header) {
    int axes = header.getIntValue("NAXIS");
    double values = axes == 0 ? 0 : 1;
    for (int axis = header.getBooleanValue("GROUPS") ? 2 : 1; axis <= Math.min(axes, 999); axis++) {
      values *= header.getLongValue("NAXIS" + axis, -1);
    }
    double bits =
        Math.abs(header.getIntValue("BITPIX"))
            * (values + (double) header.getLongValue("PCOUNT"))
            * (double) header.getLongValue("GCOUNT", 1);
    if (values < 0 || bits < 0 || bits > 0x1p53) {
      throw damaged(source, "its NAXIS keywords give no possible size");
    }
    return (long) bits / Byte.SIZE;
  }

  private static byte[] bytes(Source source, long from, int atMost) {
    var bytes = ByteBuffer.allocate((int) Math.min(atMost, source.size() - from));
    source.read(bytes, from);
    return bytes.array();
  }

  private static boolean startsWith(byte[] bytes, int at, String text) {
    int end = Math.min(bytes.length, at + text.length());
    return Arrays.equals(bytes, at, end, text.getBytes(US_ASCII), 0, text.length());
  }

  private static BadInputException truncated(Source source, String evidence) {
    return source.problem(
        "it is truncated: it has %d bytes, and %s. Copy it again, or wait until it is complete."
            .formatted(source.size(), evidence));
  }

  static BadInputException damaged(Source source, String evidence) {
    return source.problem("a header is damaged (" + evidence + "). Check it with fitsverify.");
  }
}
