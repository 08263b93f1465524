package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Gain;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescope;
import dev.trimtab.algorithms.spectra.Telescopes;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import nom.tam.fits.Header;
import nom.tam.util.ArrayFuncs;

/** Reads and writes small files with the library's own tables, not with the code under test. */
final class Spectra {
  static final Telescopes TELESCOPES =
      new Telescopes(
          Map.of(
              "gbt",
              new Telescope(
                  List.of("NRAO_GBT"),
                  null,
                  new Gain(
                      List.of(0.971, 1.24e-3, -1.31e-5),
                      Gain.Angle.ZENITH,
                      null,
                      100.0,
                      0.71,
                      230.0,
                      0.99),
                  null,
                  null),
              "other",
              new Telescope(null, null, null, null, Map.of("TCAL", "tdiode", "DATA", "SPECTRUM"))));
  static final Calibrator CALIBRATOR = new Calibrator(TELESCOPES, QualityPolicy.DEFAULT);

  /** One row, by column. A number is a Double, and a spectrum an array. */
  record Cells(Map<String, Object> values) {
    Object get(String name) {
      return Objects.requireNonNull(values.get(name), name);
    }

    double number(String name) {
      return ((Number) get(name)).doubleValue();
    }

    float[] data() {
      return (float[]) get("DATA");
    }

    void put(String name, Object value) {
      values.put(name, value);
    }

    void rename(String name, String other) {
      put(other, get(name));
      values.remove(name);
    }
  }

  private Spectra() {}

  static CalibrationOptions options(String... namesAndTexts) {
    Map<String, String> named = new HashMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      named.put(namesAndTexts[i], namesAndTexts[i + 1]);
    }
    return CalibrationOptions.of(named);
  }

  static List<Cells> read(Path file) throws IOException {
    var rows = new ArrayList<Cells>();
    try (var fits = new Fits(file.toFile())) {
      for (BasicHDU<?> unit : fits.read()) {
        if (unit instanceof BinaryTableHDU table) {
          for (int row = 0; row < table.getNRows(); row++) {
            var cells = new Cells(new LinkedHashMap<>());
            for (int column = 0; column < table.getNCols(); column++) {
              Object value = table.getData().get(row, column);
              cells.put(
                  table.getColumnName(column), value instanceof String text ? text.trim() : value);
            }
            rows.add(cells);
          }
        }
      }
    }
    return rows;
  }

  static Path write(Path file, List<Cells> rows) throws IOException {
    return write(file, rows, header -> {});
  }

  static Path write(Path file, List<Cells> rows, Consumer<Header> keywords) throws IOException {
    List<String> names = List.copyOf(rows.get(0).values().keySet());
    var table = new BinaryTable();
    for (String name : names) {
      Class<?> type = MethodType.methodType(rows.get(0).get(name).getClass()).unwrap().returnType();
      Object column = Array.newInstance(type, rows.size());
      for (int row = 0; row < rows.size(); row++) {
        Array.set(column, row, rows.get(row).get(name));
      }
      table.addColumn(column);
    }
    BinaryTableHDU unit = table.toHDU();
    for (int column = 0; column < names.size(); column++) {
      unit.setColumnName(column, names.get(column), null);
    }
    unit.addValue("EXTNAME", "SINGLE DISH", null);
    keywords.accept(unit.getHeader());
    try (var fits = new Fits()) {
      fits.addHDU(unit);
      fits.write(file.toFile());
    }
    return file;
  }

  static Object converted(float[] data, Class<?> type) {
    return ArrayFuncs.convertArray(data, type);
  }
}
