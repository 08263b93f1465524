import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.trimtab.connectors.bmc.IpmiText;
import dev.trimtab.connectors.bmc.RedfishPower;
import dev.trimtab.connectors.power.PowerReading;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Checks saved BMC outputs against a folder's expected.csv ({@code file,watts}, a number or
 * "unknown"), and exits with 1 if one differs. Given a file, it prints that one's watts.
 */
public final class BmcSamples {
  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      System.err.println("usage: BmcSamples FOLDER|FILE");
      System.exit(2);
    }
    Path path = Path.of(args[0]);
    if (!Files.isDirectory(path)) {
      System.out.println(read(path));
      return;
    }
    int all = 0;
    int right = 0;
    try (var rows = CsvReader.builder().ofNamedCsvRecord(path.resolve("expected.csv"))) {
      for (NamedCsvRecord row : rows) {
        PowerReading reading = read(path.resolve(row.getField("file")));
        String expected = row.getField("watts");
        boolean agrees = agrees(reading, expected);
        all++;
        right += agrees ? 1 : 0;
        System.out.printf(
            "%-5s %-32s %8s  %s%n",
            agrees ? "ok" : "WRONG", row.getField("file"), expected, reading);
      }
    }
    System.out.printf("%d of %d agree%n", right, all);
    System.exit(all > 0 && right == all ? 0 : 1);
  }

  private static boolean agrees(PowerReading reading, String expected) {
    if (reading instanceof PowerReading.Known known) {
      return !expected.equals("unknown")
          && Math.abs(known.watts() - Double.parseDouble(expected)) < 0.01;
    }
    return expected.equals("unknown");
  }

  private static PowerReading read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    if (file.toString().endsWith(".json")) {
      return RedfishPower.of(new ObjectMapper().readTree(bytes));
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    return text.contains("|") ? IpmiText.sensors(text) : IpmiText.dcmi(text);
  }
}
