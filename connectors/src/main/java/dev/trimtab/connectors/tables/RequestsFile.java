package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** The table {@code series,cpu_request_cores,memory_request_bytes}, or advice written earlier. */
public final class RequestsFile {
  private static final Column CPU = new Column("cpu_request_cores", "cpu_cores");
  private static final Column MEMORY = new Column("memory_request_bytes", "memory_bytes");

  private RequestsFile() {}

  /** Each series' request, by name. An empty cell is a request that is not set. */
  public static SortedMap<String, Resources> read(Path file) {
    SortedMap<String, Resources> requests = new TreeMap<>();
    try (Table table = Table.open(file, List.of(UsageFile.SERIES, CPU, MEMORY))) {
      Supplier<String> series = table.names(UsageFile.SERIES);
      DoubleSupplier cpu = table.amounts(CPU, Unit.CORES);
      DoubleSupplier memory = table.amounts(MEMORY, Unit.BYTES);
      while (table.next()) {
        var request = new Resources(whole(cpu.getAsDouble(), 3), whole(memory.getAsDouble(), 0));
        Resources earlier = requests.put(series.get(), request);
        if (earlier != null && !earlier.equals(request)) {
          throw table.problem("an earlier row gives this series another request. Keep only one.");
        }
      }
    }
    return requests;
  }

  /** Rounds up to a whole number of the smallest unit, as Kubernetes does. */
  private static long whole(double amount, int decimals) {
    return Double.isNaN(amount)
        ? 0
        : BigDecimal.valueOf(amount)
            .movePointRight(decimals)
            .setScale(0, RoundingMode.CEILING)
            .longValueExact();
  }
}
