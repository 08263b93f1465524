package dev.trimtab.connectors.fits;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nom.tam.fits.Header;
import org.jspecify.annotations.Nullable;

/** The columns of a binary table, and where each lies in a row. */
final class Layout {
  private static final Pattern FORM = Pattern.compile("(\\d{0,9})([LXBIJKAEDCMPQ]).*");

  /** A column at its byte offset. */
  record Slot(Field field, int offset) {
    int end() {
      return offset + (int) field.width();
    }
  }

  private final List<Field> fields;
  private final Map<String, Slot> slots = new LinkedHashMap<>();
  private final long width;

  Layout(List<Field> fields) {
    this.fields = List.copyOf(fields);
    long offset = 0;
    for (Field field : fields) {
      if (field.count() > 0 && !field.name().isEmpty()) {
        slots.putIfAbsent(field.name(), new Slot(field, (int) offset));
      }
      offset += field.width();
    }
    this.width = offset;
  }

  /** The columns that a header describes, under the file's own names. */
  static Layout of(Source source, Header header) {
    var fields = new ArrayList<Field>();
    for (int n = 1; n <= header.getIntValue("TFIELDS"); n++) {
      Matcher form = FORM.matcher(upper(header.getStringValue("TFORM" + n, "")));
      if (!form.matches()) {
        throw Headers.damaged(source, "TFORM" + n + " is no column format");
      }
      fields.add(
          new Field(
              upper(FitsText.printable(header.getStringValue("TTYPE" + n, ""))),
              form.group(2).charAt(0),
              form.group(1).isEmpty() ? 1 : Integer.parseInt(form.group(1)),
              FitsText.printable(header.getStringValue("TUNIT" + n, "")).trim(),
              header.getDoubleValue("TSCAL" + n, 1),
              header.getDoubleValue("TZERO" + n, 0)));
    }
    var layout = new Layout(fields);
    if (layout.width != header.getLongValue("NAXIS1")) {
      throw Headers.damaged(source, "the columns' widths do not add up to NAXIS1");
    }
    return layout;
  }

  /**
   * The same columns under their SDFITS names. Those that describe DATA are named after its place
   * in the table, and are given the names that they have when it is seventh.
   *
   * @param standardNames by the file's own name
   */
  Layout renamed(Map<String, String> standardNames) {
    List<String> names =
        fields.stream().map(f -> standardNames.getOrDefault(f.name(), f.name())).toList();
    int data = names.indexOf("DATA") + 1;
    var renames = new HashMap<>(Map.of("TUNIT" + data, "TUNIT7", "TDIM" + data, "TDIM7"));
    standardNames.forEach(
        (own, standard) -> {
          if (slots.containsKey(own)) {
            renames.put(own, standard);
            renames.putIfAbsent(standard, "");
          }
        });
    return new Layout(
        fields.stream().map(f -> f.named(renames.getOrDefault(f.name(), f.name()))).toList());
  }

  List<Field> fields() {
    return fields;
  }

  /** Those that have a name and a value. */
  Iterable<Slot> slots() {
    return slots.values();
  }

  @Nullable Slot slot(String name) {
    return slots.get(name);
  }

  long width() {
    return width;
  }

  static String upper(String name) {
    return name.trim().toUpperCase(Locale.ROOT);
  }
}
