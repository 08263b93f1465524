package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.fits.Layout.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nom.tam.fits.HeaderCard;

/** The columns of an output table: those that the calibration fills, then all of its inputs'. */
final class OutputColumns {
  /** All that FITS allows. */
  private static final int MAX_COLUMNS = 999;

  private OutputColumns() {}

  /** A keyword becomes a column, since the inputs of one table may differ in it. */
  static Layout of(List<Field> own, Collection<SpectraTable> inputs) {
    Map<String, Field> carried = new LinkedHashMap<>();
    for (SpectraTable table : inputs) {
      for (Slot slot : table.layout().slots()) {
        if (!slot.field().isVariable()) {
          carried.merge(slot.field().name(), slot.field(), OutputColumns::common);
        }
      }
      table
          .keywords()
          .forEach(
              (name, card) -> {
                if (table.layout().slot(name) == null) {
                  carried.merge(name, column(name, card), OutputColumns::common);
                }
              });
    }
    carried.remove(CountReader.MASK);
    var fields = new ArrayList<Field>();
    for (Field field : own) {
      Field input = carried.remove(field.name());
      fields.add(input != null && field.isText() ? common(field, input) : field);
    }
    fields.addAll(carried.values());
    return new Layout(fields.subList(0, Math.min(fields.size(), MAX_COLUMNS)));
  }

  private static Field column(String name, HeaderCard card) {
    return card.isIntegerType() || card.isDecimalType()
        ? Field.real(name, "")
        : Field.text(name, card.getValue().length());
  }

  /** A column that holds the values of both. Of two unlike arrays, the second is left blank. */
  private static Field common(Field a, Field b) {
    if (a.isText() || b.isText()) {
      return Field.text(a.name(), Math.max(textLength(a), textLength(b)));
    }
    boolean scalars = a.isNumber() && b.isNumber() && a.count() == 1 && b.count() == 1;
    return scalars && !a.isStoredLike(b) ? Field.real(a.name(), a.unit()) : a;
  }

  private static int textLength(Field field) {
    return field.isText() ? field.count() : Double.toString(-Double.MIN_NORMAL).length();
  }
}
