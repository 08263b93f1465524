package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import java.time.Duration;
import java.util.Set;

/** The CGDP paper's ten nodes of 150 W idle and 280 W peak. The rest is Trimtab's choice. */
public final class SolarSite {
  public static final Set<String> DATA_NODES = Set.of(nodeName(1));
  public static final Site SITE =
      new Site(
          new Servers(10, 8, 280, 150, 10, DATA_NODES.size(), 120),
          Duration.ofHours(1),
          Duration.ofHours(12),
          Duration.ofHours(24),
          4,
          new Battery(6, 2, 0.85));

  static final long NODE_MEBIBYTES = 32 * 1024;
  static final String CURRENCY = "EUR";

  private SolarSite() {}

  static String nodeName(int number) {
    return "batch-%02d".formatted(number);
  }
}
