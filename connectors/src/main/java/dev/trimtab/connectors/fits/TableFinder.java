package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.fits.Headers.Unit;
import dev.trimtab.connectors.fits.Layout.Slot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nom.tam.fits.Header;
import nom.tam.fits.HeaderCard;

/** Finds a file's tables of spectra, and checks that they hold what a calibration needs. */
final class TableFinder {
  static final int MAX_CHANNELS = 1 << 20;
  private static final int MAX_OTHER_BYTES = 16 << 20;
  private static final List<String> NEEDED =
      List.of("SCAN", "OBSMODE", "DATE-OBS", "EXPOSURE", "CRVAL1", "CRPIX1", "CDELT1");

  /** Keywords about the file itself, which say nothing of its spectra. */
  private static final Pattern STRUCTURAL =
      Pattern.compile(
          "SIMPLE|XTENSION|BITPIX|[NM]AXIS\\d*|[PG]COUNT|EXTEND|EXT(NAME|VER|LEVEL)|TFIELDS|THEAP"
              + "|T[A-Z]+\\d+|NMATRIX|CHECKSUM|DATASUM|DATE|LONGSTRN|CREATOR|(GUIDE|FITS|SDFIT)VER");

  private final Function<String, Map<String, String>> columnsOf;

  /** Files mostly have the same columns, and share one description of them. */
  private final Map<List<Field>, Layout> layouts = new HashMap<>();

  TableFinder(Function<String, Map<String, String>> columnsOf) {
    this.columnsOf = columnsOf;
  }

  List<SpectraTable> tables(Source source, List<Unit> units, FlagFile flags) {
    List<Unit> binary = units.stream().filter(unit -> has(unit, "XTENSION", "BINTABLE")).toList();
    List<Unit> named =
        binary.stream().filter(u -> has(u, "EXTNAME", FitsWriter.TABLE_NAME)).toList();
    Header primary = units.get(0).header();
    var tables = new ArrayList<SpectraTable>();
    int before = 0;
    for (Unit unit : named.isEmpty() ? binary : named) {
      int rows = (int) Math.min(unit.header().getLongValue("NAXIS2"), Integer.MAX_VALUE);
      Layout own = Layout.of(source, unit.header());
      Map<String, HeaderCard> keywords = keywords(primary, unit.header());
      if (rows == 0) {
        continue;
      }
      Map<String, String> standardNames = new HashMap<>();
      columnsOf
          .apply(telescope(source, unit, own, keywords))
          .forEach(
              (standard, name) -> standardNames.put(Layout.upper(name), Layout.upper(standard)));
      standardNames.forEach((name, standard) -> rename(keywords, name, standard));
      Layout renamed = own.renamed(standardNames);
      Layout layout = layouts.computeIfAbsent(renamed.fields(), unused -> renamed);
      if (named.isEmpty() && layout.slot("DATA") == null) {
        continue;
      }
      Slot data = data(source, layout, keywords);
      boolean viaGbtidl = primary.containsKey("GUIDEVER");
      tables.add(
          new SpectraTable(
              source, unit.start(), before, rows, layout, keywords, data, flags, viaGbtidl));
      before += rows;
    }
    if (tables.isEmpty()) {
      throw source.problem(
          named.isEmpty() ? notSpectra(units) : "its table of spectra has no rows.");
    }
    return tables;
  }

  private static String notSpectra(List<Unit> units) {
    if (units.size() == 1 && units.get(0).header().getIntValue("NAXIS") == 0) {
      return "it holds a FITS header and no SINGLE DISH table. It may be truncated.";
    }
    boolean table = units.stream().anyMatch(unit -> unit.header().containsKey("TFIELDS"));
    return "it is FITS, but holds %s and no SINGLE DISH table of spectra. Give a raw SDFITS file."
        .formatted(table ? "other tables" : "an image");
  }

  private static Slot data(Source source, Layout layout, Map<String, HeaderCard> keywords) {
    Slot data = layout.slot("DATA");
    List<String> missing =
        Stream.concat(
                Stream.of("DATA").filter(name -> data == null),
                NEEDED.stream().filter(n -> layout.slot(n) == null && !keywords.containsKey(n)))
            .toList();
    if (data == null || !missing.isEmpty()) {
      throw source.problem(
          "its table has no %s. If the file has other names, list them in the telescope's columns."
              .formatted(String.join(", ", missing)));
    }
    if (!data.field().isNumber()) {
      throw source.problem("its DATA column must hold a fixed number of real values in each row.");
    }
    if (data.field().count() > MAX_CHANNELS) {
      throw source.problem(
          "it has %d channels, and the limit is %d.".formatted(data.field().count(), MAX_CHANNELS));
    }
    if (layout.width() - data.field().width() > MAX_OTHER_BYTES) {
      throw source.problem("a row holds over " + (MAX_OTHER_BYTES >> 20) + " MB besides DATA.");
    }
    return data;
  }

  private static String telescope(
      Source source, Unit unit, Layout own, Map<String, HeaderCard> keywords) {
    Slot column = own.slot("TELESCOP");
    if (column == null || !column.field().isText() || own.width() > Integer.MAX_VALUE) {
      HeaderCard card = keywords.get("TELESCOP");
      return card == null ? "" : card.getValue().trim();
    }
    Field start = Field.text("TELESCOP", Math.min(column.field().count(), Headers.CARD));
    var bytes = ByteBuffer.allocate(start.count());
    source.read(bytes, unit.start() + column.offset());
    return start.characters(bytes, 0);
  }

  private static Map<String, HeaderCard> keywords(Header primary, Header table) {
    Map<String, HeaderCard> keywords = new LinkedHashMap<>();
    for (Header header : List.of(primary, table)) {
      header
          .iterator()
          .forEachRemaining(
              card -> {
                if (card.isKeyValuePair() && !STRUCTURAL.matcher(card.getKey()).matches()) {
                  keywords.put(FitsText.printable(card.getKey()), card);
                }
              });
    }
    return keywords;
  }

  private static void rename(Map<String, HeaderCard> keywords, String name, String standard) {
    HeaderCard card = keywords.remove(name);
    if (card != null) {
      keywords.put(standard, card);
    }
  }

  private static boolean has(Unit unit, String keyword, String value) {
    return Layout.upper(unit.header().getStringValue(keyword, "")).equals(value);
  }
}
