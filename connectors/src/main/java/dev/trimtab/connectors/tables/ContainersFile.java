package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Resource.Suffix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table {@code container,host[,app,service,pinned]}, and resources. */
final class ContainersFile {
  static final int MAX_CONTAINERS = 1_000_000;
  static final Column CONTAINER = new Column("container", "container_name", "pod", "pod_name");
  static final Column APP = new Column("app", "application", "app_name");
  static final Column SERVICE = new Column("service", "service_name", "workload");
  static final Column PINNED = new Column("pinned");
  static final List<Column> LABELS = List.of(CONTAINER, APP, SERVICE, HostsFile.HOST, PINNED);

  final Names services = new Names();
  final Names apps = new Names();
  private final Names names = new Names();
  private final List<Integer> appOfService = new ArrayList<>();
  private final BitSet pinned = new BitSet();
  private final int[] serviceOf;
  private final int[] hostOf;

  /** By resource and container. */
  final List<double[]> demands;

  /** By resource. */
  final List<List<Suffix>> suffixes;

  static ContainersFile read(Path file, List<Column> resources, Names hosts) {
    List<Column> needed =
        Stream.concat(Stream.of(CONTAINER, HostsFile.HOST), resources.stream()).toList();
    try (Table table = Table.open(file, needed, List.of(APP, SERVICE, PINNED))) {
      return new ContainersFile(table, resources, hosts);
    }
  }

  private ContainersFile(Table table, List<Column> resources, Names hosts) {
    Supplier<String> container = table.uniqueNames(CONTAINER);
    Supplier<String> service = table.namesIfAny(SERVICE);
    Supplier<String> app = table.namesIfAny(APP);
    Supplier<String> host = table.namesIfAny(HostsFile.HOST);
    BooleanSupplier stays = Answers.of(table, PINNED);
    var amounts = new ResourceAmounts(table, resources);
    IntStream.Builder servicesRead = IntStream.builder();
    IntStream.Builder hostsRead = IntStream.builder();
    while (table.next()) {
      String name = container.get();
      names.define(table, CONTAINER, name, MAX_CONTAINERS);
      servicesRead.add(service(table, orElse(service.get(), name), app.get()));
      int on = host(table, hosts, host.get());
      hostsRead.add(on);
      if (stays.getAsBoolean() && on != Containers.NOWHERE) {
        pinned.set(names.count() - 1);
      }
      amounts.addRow();
    }
    serviceOf = servicesRead.build().toArray();
    hostOf = hostsRead.build().toArray();
    demands = amounts.finish();
    suffixes = IntStream.range(0, resources.size()).mapToObj(amounts::suffixes).toList();
  }

  int count() {
    return serviceOf.length;
  }

  int[] appOfService() {
    return appOfService.stream().mapToInt(Integer::intValue).toArray();
  }

  Containers containers(long[][] demand) {
    return new Containers(names.list(), serviceOf, demand, hostOf, pinned);
  }

  private int service(Table table, String name, String appName) {
    int service = services.number(name);
    int app = apps.number(orElse(appName, name));
    if (service == appOfService.size()) {
      appOfService.add(app);
    } else if (appOfService.get(service) != app) {
      throw table.problem(
          "an earlier row has this service in another app. Give its replicas one app, or give the"
              + " two services different names.");
    }
    return service;
  }

  private static int host(Table table, Names hosts, String name) {
    int host = hosts.find(name);
    if (host != Names.UNKNOWN) {
      return host;
    }
    if (Amounts.isUnknown(name)) {
      return Containers.NOWHERE;
    }
    throw table.problem(
        HostsFile.HOST, "is not in hosts.csv. Add it there, or empty the cell to have it placed.");
  }

  private static String orElse(String name, String otherwise) {
    return name.isEmpty() ? otherwise : name;
  }
}
