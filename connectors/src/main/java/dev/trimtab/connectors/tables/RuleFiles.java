package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.placement.model.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The optional tables of a cluster folder, which say how its services bear on each other. */
final class RuleFiles {
  static final int MAX_ROWS = 2_000_000;

  private static final String NOT_LISTED =
      "is not in containers.csv. Correct the name, or remove the row.";

  private static final Column ONE = new Column("service_a");
  private static final Column OTHER = new Column("service_b");
  private static final Column WEIGHT = new Column("weight");
  private static final Column LIMIT = new Column("limit");
  private static final Column WITHIN = new Column("within");
  private static final Column OVER = new Column("over");
  private static final Column LEAST = new Column("least");

  private final ContainersFile containers;
  private final Topology hosts;
  private final Topology zones;
  private final List<String> notes;

  private interface PairReader {
    void read(int one, int other);
  }

  /** Adds to the notes what it leaves out. */
  RuleFiles(ContainersFile containers, Topology hosts, Topology zones, List<String> notes) {
    this.containers = containers;
    this.hosts = hosts;
    this.zones = zones;
    this.notes = notes;
  }

  /** {@code service_a,service_b,weight} */
  List<Services.Flow> traffic(Path file) {
    List<Services.Flow> flows = new ArrayList<>();
    try (Table table = Table.open(file, List.of(ONE, OTHER, WEIGHT))) {
      DoubleSupplier weights = table.amounts(WEIGHT, Unit.SIZE);
      readPairs(
          file,
          table,
          (one, other) -> {
            double weight = weights.getAsDouble();
            if (Double.isNaN(weight)) {
              throw table.problem(WEIGHT, "gives no amount. Write it, or remove the row.");
            }
            if (one != other && weight > 0) {
              flows.add(new Services.Flow(one, other, weight));
            }
          });
    }
    return List.copyOf(flows);
  }

  /** {@code service_a,service_b,limit} */
  List<Rule> interference(Path file) {
    List<Rule.Limit> limits = new ArrayList<>();
    try (Table table = Table.open(file, List.of(ONE, OTHER, LIMIT))) {
      IntSupplier most = counts(table, LIMIT);
      readPairs(
          file, table, (one, other) -> limits.add(new Rule.Limit(one, other, most.getAsInt())));
    }
    return limits.isEmpty()
        ? List.of()
        : List.of(new Rule.Interference(hosts, List.copyOf(limits)));
  }

  /** {@code service_a,service_b[,within]}: wherever the first runs, so does the second. */
  List<Rule> coLocation(Path file) {
    List<Rule.Need> onHost = new ArrayList<>();
    List<Rule.Need> inZone = new ArrayList<>();
    try (Table table = Table.open(file, List.of(ONE, OTHER), List.of(WITHIN))) {
      Supplier<Integer> one = table.names(ONE, name -> known(containers.services, name));
      Supplier<Integer> other = table.names(OTHER, name -> known(containers.services, name));
      Supplier<String> within = table.namesIfAny(WITHIN);
      for (int row = 0; next(table, row); row++) {
        (meansZones(table, WITHIN, within.get()) ? inZone : onHost)
            .add(new Rule.Need(one.get(), new int[] {other.get()}));
      }
    }
    return Stream.of(new Rule.CoLocation(hosts, onHost), new Rule.CoLocation(zones, inZone))
        .filter(rule -> !rule.needs().isEmpty())
        .map(Rule.class::cast)
        .toList();
  }

  /** {@code app,service,over,least}: each row names an app or a service. */
  List<Rule> spread(Path file) {
    int[] appOf = containers.appOfService();
    int[] itself = IntStream.range(0, appOf.length).toArray();
    List<Rule.Spread> ofApps = spreads(appOf, containers.apps.count());
    List<Rule.Spread> ofServices = spreads(itself, itself.length);
    List<Column> groups = List.of(ContainersFile.APP, ContainersFile.SERVICE);
    try (Table table = Table.open(file, List.of(OVER, LEAST), groups)) {
      Supplier<String> app = table.namesIfAny(ContainersFile.APP);
      Supplier<String> service = table.namesIfAny(ContainersFile.SERVICE);
      Supplier<String> over = table.names(OVER);
      IntSupplier least = counts(table, LEAST);
      for (int row = 0; next(table, row); row++) {
        boolean isApp = service.get().isEmpty();
        if (isApp == app.get().isEmpty()) {
          throw table.problem("the row must name an app or a service. Fill one of the two cells.");
        }
        int group =
            isApp ? containers.apps.find(app.get()) : containers.services.find(service.get());
        if (group == Names.UNKNOWN) {
          throw table.problem(groups.get(isApp ? 0 : 1), NOT_LISTED);
        }
        Rule.Spread rule =
            (isApp ? ofApps : ofServices).get(meansZones(table, OVER, over.get()) ? 1 : 0);
        if (least.getAsInt() > rule.topology().domains()) {
          throw table.problem(
              LEAST,
              "is more than the %d that hosts.csv has. Lower it."
                  .formatted(rule.topology().domains()));
        }
        rule.least()[group] = Math.max(rule.least()[group], least.getAsInt());
      }
    }
    return Stream.concat(ofApps.stream(), ofServices.stream())
        .filter(rule -> Arrays.stream(rule.least()).anyMatch(least -> least > 0))
        .map(Rule.class::cast)
        .toList();
  }

  private List<Rule.Spread> spreads(int[] groupOf, int groups) {
    return Stream.of(hosts, zones)
        .map(topology -> new Rule.Spread(topology, groupOf, new int[groups]))
        .toList();
  }

  /** Such tables outlive services, and a row about one that runs nowhere binds nothing. */
  private void readPairs(Path file, Table table, PairReader reader) {
    Supplier<Integer> one = table.names(ONE, containers.services::find);
    Supplier<Integer> other = table.names(OTHER, containers.services::find);
    int skipped = 0;
    long firstSkipped = 0;
    for (int row = 0; next(table, row); row++) {
      int first = one.get();
      int second = other.get();
      if (first != Names.UNKNOWN && second != Names.UNKNOWN) {
        reader.read(first, second);
      } else if (skipped++ == 0) {
        firstSkipped = table.line();
      }
    }
    if (skipped > 0) {
      notes.add(
          "%s: left out the rows that name a service with no container (%d, from line %d on)."
              .formatted(file.getFileName(), skipped, firstSkipped));
    }
  }

  private boolean meansZones(Table table, Column column, String word) {
    boolean meansZones =
        switch (word.toLowerCase(Locale.ROOT)) {
          case "host", "hosts", "" -> false;
          case "zone", "zones" -> true;
          default -> throw table.problem(column, "is not known. Write host or zone.");
        };
    if (meansZones && Arrays.stream(zones.domainOf()).anyMatch(zone -> zone == Topology.NONE)) {
      throw table.problem(column, "needs a zone for every host. Fill that column of hosts.csv.");
    }
    return meansZones;
  }

  private static int known(Names names, String name) {
    int number = names.find(name);
    if (number == Names.UNKNOWN) {
      throw new CellException(NOT_LISTED);
    }
    return number;
  }

  private static IntSupplier counts(Table table, Column column) {
    DoubleSupplier amounts = table.amounts(column, Unit.SIZE);
    return () -> {
      double count = amounts.getAsDouble();
      if (count != Math.rint(count)) {
        throw table.problem(column, "is no count. Write a whole number, such as 2.");
      }
      return (int) Math.min(count, ContainersFile.MAX_CONTAINERS);
    };
  }

  private static boolean next(Table table, int rowsRead) {
    boolean more = table.next();
    if (more && rowsRead == MAX_ROWS) {
      throw table.problem(
          "this table may have " + MAX_ROWS + " rows. Keep those that matter most.");
    }
    return more;
  }
}
