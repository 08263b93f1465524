import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.store.PowerReadings;
import dev.trimtab.connectors.store.PowerReadings.Row;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.SimulatedSites;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcConnectionPool;
import org.springframework.util.FileSystemUtils;

/** Times storing and reading the watts of HOSTS hosts (1,000) that have a week of them, on H2. */
public final class PowerCollection {
  private static final String CLUSTER = "cloud";

  public static void main(String[] args) throws IOException {
    int hosts = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    Path folder = Files.createTempDirectory("power");
    JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:" + folder + "/db", "", "");
    try {
      Store.migrate(database);
      measure(hosts, Store.independent(database), folder);
    } finally {
      database.dispose();
      FileSystemUtils.deleteRecursively(folder);
    }
  }

  private static void measure(int hosts, Store store, Path folder) throws IOException {
    SimulatedCluster cluster = SimulatedCluster.open(folder.resolve("cloud"), Scenario.generated());
    Hypervisor[] all =
        IntStream.range(0, hosts)
            .mapToObj(i -> Hypervisor.named("compute-" + i))
            .toArray(Hypervisor[]::new);
    cluster.cloud().play(CloudScenario.EMPTY.with(all));
    CloudSite site = withNoPast(SimulatedSites.cloud(CLUSTER, cluster));
    fillWeek(store, site);
    Fleets fleets = new Fleets(List.of(site), store, Duration.ofDays(14));
    for (String look : List.of("first", "second", "third")) {
      cluster.advance(Duration.ofSeconds(PowerReadings.PERIOD));
      time(look + " round stored", () -> fleets.collectors().get(0).collectIfDue());
      time(look + " look for a plan", () -> fleets.observe(CLUSTER, Optional.empty()));
      time(look + " forecasts for Cockpit", () -> fleets.forecasts(CLUSTER));
    }
    System.out.printf("database: %d MB%n", Files.size(folder.resolve("db.mv.db")) >> 20);
  }

  private static CloudSite withNoPast(CloudSite site) {
    return new CloudSite(
        CLUSTER,
        site.cloud(),
        site.meter()::read,
        site.usage(),
        site.clock(),
        site.ratings(),
        Map.of());
  }

  private static void fillWeek(Store store, CloudSite site) {
    List<Host> hosts = site.cloud().survey().hosts();
    Random random = new Random(1);
    long now = site.clock().instant().getEpochSecond();
    for (long time = now - Duration.ofDays(7).toSeconds();
        time <= now;
        time += PowerReadings.PERIOD) {
      long at = time;
      double usual = 25 + 15 * Math.sin(2 * Math.PI * at / 86_400);
      List<Row> rows =
          hosts.stream().map(host -> row(host, at, usual + 5 * random.nextDouble())).toList();
      store.writeUnflushed(
          () -> {
            store.powerReadings(CLUSTER).put(rows);
            return true;
          });
    }
  }

  private static Row row(Host host, long time, double cores) {
    return new Row(host.name(), time, Hypervisor.CURVE.wattsAt(cores), "DCMI", Optional.of(cores));
  }

  private static void time(String what, Runnable work) {
    long start = System.nanoTime();
    work.run();
    System.out.printf("%s: %.2f s%n", what, (System.nanoTime() - start) / 1e9);
  }
}
