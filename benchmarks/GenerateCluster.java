import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.sample.ClusterGenerator;
import dev.trimtab.algorithms.placement.sample.Size;
import dev.trimtab.connectors.tables.TableWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a cluster's folder, in cores and GiB: GenerateCluster FOLDER HOSTS RUNNING WAITING APPS. */
public final class GenerateCluster {
  private static final int ZONES = 3;

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    int[] counts = Arrays.stream(args).skip(1).mapToInt(Integer::parseInt).toArray();
    Cluster cluster =
        ClusterGenerator.generate(new Size(counts[0], counts[1], counts[2], counts[3]), 1);
    List<String> hostNames = cluster.hosts().names();
    Containers all = cluster.containers();

    var hosts =
        new TableWriter<Integer>()
            .text("host", hostNames::get)
            .text("zone", host -> "zone-" + (1 + host % ZONES));
    write(folder.resolve("hosts.csv"), hosts, cluster.resources(), cluster.hosts().capacity());

    var services = cluster.services();
    var containers =
        new TableWriter<Integer>()
            .text("container", all.names()::get)
            .text("app", c -> services.appNames().get(services.app()[all.service()[c]]))
            .text("service", c -> services.names().get(all.service()[c]))
            .text("host", c -> all.host()[c] < 0 ? "" : hostNames.get(all.host()[c]));
    write(folder.resolve("containers.csv"), containers, cluster.resources(), all.demand());
  }

  private static void write(
      Path file, TableWriter<Integer> table, List<Resource> resources, long[][] grains)
      throws IOException {
    for (Resource resource : resources) {
      int r = resources.indexOf(resource);
      table.number(
          resource.name(), row -> BigDecimal.valueOf(grains[row][r] / resource.grainsPerUnit()));
    }
    table.writeCsv(
        IntStream.range(0, grains.length).boxed().toList(), Files.newBufferedWriter(file));
  }
}
