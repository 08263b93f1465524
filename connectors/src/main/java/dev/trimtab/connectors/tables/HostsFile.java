package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.placement.model.Topology;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table {@code host[,zone]}, then resources.
 *
 * @param capacities by resource and host
 */
record HostsFile(Names names, Topology zones, List<double[]> capacities) {
  static final int MAX_HOSTS = 100_000;
  static final Column HOST = new Column("host", "host_name", "node", "node_name", "machine");
  static final Column ZONE = new Column("zone");

  static HostsFile read(Path file, List<Column> resources) {
    List<Column> needed = Stream.concat(Stream.of(HOST), resources.stream()).toList();
    try (Table table = Table.open(file, needed, List.of(ZONE))) {
      Supplier<String> host = table.uniqueNames(HOST);
      Supplier<String> zone = table.namesIfAny(ZONE);
      var capacities = new ResourceAmounts(table, resources);
      var hosts = new Names();
      var zones = new Names();
      IntStream.Builder zoneOf = IntStream.builder();
      while (table.next()) {
        hosts.define(table, HOST, host.get(), MAX_HOSTS);
        String in = zone.get();
        zoneOf.add(in.isEmpty() ? Topology.NONE : zones.number(in));
        capacities.addRow();
      }
      if (hosts.count() == 0) {
        throw new BadInputException(file, "it lists no host. Add a row for each.");
      }
      return new HostsFile(
          hosts, new Topology("zone", zones.list(), zoneOf.build().toArray()), capacities.finish());
    }
  }
}
