package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.placement.model.Topology;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A cluster as a folder of tables: hosts and containers, and perhaps traffic, interference, spread
 * and colocation.
 *
 * @param files those that were read
 * @param notes what was left out, in sentences
 */
public record ClusterFolder(Cluster cluster, List<Path> files, List<String> notes) {
  private static final String LAYOUT = "A cluster is a folder with hosts.csv and containers.csv.";

  public static ClusterFolder read(Path folder) {
    var listing = new Listing(folder);
    Path hostsFile = listing.needed("hosts");
    Path containersFile = listing.needed("containers");
    ResourceColumns columns = ResourceColumns.of(hostsFile, containersFile);
    HostsFile hosts = HostsFile.read(hostsFile, columns.shared());
    ContainersFile containers =
        ContainersFile.read(containersFile, columns.shared(), hosts.names());

    List<Resource> resources = new ArrayList<>();
    long[][] capacity = new long[hosts.names().count()][columns.shared().size()];
    long[][] demand = new long[containers.count()][columns.shared().size()];
    for (int r = 0; r < columns.shared().size(); r++) {
      Grains grains = Grains.of(hosts.capacities().get(r), containers.demands.get(r));
      grains.fill(capacity, r, hosts.capacities().get(r), RoundingMode.FLOOR);
      grains.fill(demand, r, containers.demands.get(r), RoundingMode.CEILING);
      String name = columns.shared().get(r).toString();
      resources.add(new Resource(name, "", grains.perUnit(), true, containers.suffixes.get(r)));
    }

    List<String> notes = new ArrayList<>();
    for (String column : columns.unmatched()) {
      notes.add("Left out the containers' column \"%s\", which hosts lack.".formatted(column));
    }
    var machines = new Hosts(hosts.names().list(), capacity, new BitSet());
    var tables = new RuleFiles(containers, Topology.of(machines), hosts.zones(), notes);
    var services =
        new Services(
            containers.services.list(),
            containers.appOfService(),
            containers.apps.list(),
            listing.optional("traffic").map(tables::traffic).orElse(List.of()));
    List<Rule> rules = new ArrayList<>();
    listing.optional("interference").map(tables::interference).ifPresent(rules::addAll);
    listing.optional("spread").map(tables::spread).ifPresent(rules::addAll);
    listing.optional("colocation").map(tables::coLocation).ifPresent(rules::addAll);
    var cluster =
        new Cluster(
            List.copyOf(resources), machines, services, containers.containers(demand), rules);
    return new ClusterFolder(
        cluster.plus(Rule.Conflict.usual(cluster)), List.copyOf(listing.used), List.copyOf(notes));
  }

  private static final class Listing {
    private final Path folder;
    private final List<Path> all;
    private final List<Path> used = new ArrayList<>();

    Listing(Path folder) {
      if (Files.isRegularFile(folder)) {
        throw new BadInputException(folder, "it is a file. " + LAYOUT);
      }
      this.folder = folder;
      try (Stream<Path> files = Files.list(folder)) {
        all = files.sorted().toList();
      } catch (IOException e) {
        throw BadInputException.cannot("read", folder, e);
      }
    }

    Path needed(String table) {
      return optional(table)
          .orElseThrow(
              () -> new BadInputException(folder, "it has no " + table + ".csv. " + LAYOUT));
    }

    Optional<Path> optional(String table) {
      List<String> names = List.of(table + ".csv", table + ".csv.gz");
      List<Path> found = all.stream().filter(file -> names.contains(plainName(file))).toList();
      if (found.size() > 1) {
        throw new BadInputException(
            folder,
            "it has both %s and %s. Keep one."
                .formatted(found.get(0).getFileName(), found.get(1).getFileName()));
      }
      used.addAll(found);
      return found.stream().findFirst();
    }

    /** A rule is not lost for being saved as Co-location.CSV. */
    private static String plainName(Path file) {
      return file.getFileName().toString().toLowerCase(Locale.ROOT).replace("-", "");
    }
  }
}
