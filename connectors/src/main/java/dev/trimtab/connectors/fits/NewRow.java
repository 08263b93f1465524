package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.fits.Layout.Slot;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A row to be written. It keeps its values, so the next row need only set what differs. */
final class NewRow {
  private final Layout layout;
  private final ByteBuffer bytes;

  NewRow(Layout layout) {
    this.layout = layout;
    this.bytes = ByteBuffer.allocate((int) layout.width());
  }

  Layout layout() {
    return layout;
  }

  ByteBuffer bytes() {
    return bytes.clear();
  }

  void set(String name, double value) {
    Slot slot = slot(name);
    switch (slot.field().type()) {
      case 'D' -> bytes.putDouble(slot.offset(), value);
      case 'J' -> bytes.putInt(slot.offset(), (int) value);
      default -> throw new IllegalArgumentException(name + " is neither real nor whole");
    }
  }

  /** Text that is too long for its column is cut. */
  void set(String name, String value) {
    Slot slot = slot(name);
    byte[] text = FitsText.printable(value).getBytes(US_ASCII);
    Arrays.fill(bytes.array(), slot.offset(), slot.end(), (byte) ' ');
    bytes.put(slot.offset(), text, 0, Math.min(text.length, slot.field().count()));
  }

  void spectrum(float[] values) {
    Slot data = slot("DATA");
    bytes.slice(data.offset(), data.end() - data.offset()).asFloatBuffer().put(values);
  }

  /** Takes every value but the spectrum from a row that was read; what it lacks is left blank. */
  void copy(Row from) {
    for (Slot slot : layout.slots()) {
      Field field = slot.field();
      Slot source = from.table().layout().slot(field.name());
      if (field.name().equals("DATA")) {
        continue;
      }
      if (field.isText()) {
        set(field.name(), from.text(field.name()));
      } else if (source != null && source.field().isStoredLike(field)) {
        bytes.put(slot.offset(), from.stored(source), 0, (int) field.width());
      } else if (field.isStoredLike(Field.real("", "")) || field.isStoredLike(Field.whole(""))) {
        set(field.name(), from.number(field.name()));
      } else {
        Arrays.fill(bytes.array(), slot.offset(), slot.end(), (byte) 0);
      }
    }
  }

  private Slot slot(String name) {
    return requireNonNull(layout.slot(name), name);
  }
}
