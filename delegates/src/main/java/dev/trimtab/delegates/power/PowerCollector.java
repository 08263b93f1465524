package dev.trimtab.delegates.power;

import static dev.trimtab.connectors.store.PowerReadings.PERIOD;
import static dev.trimtab.connectors.store.PowerReadings.periodOf;

import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.connectors.power.PastReading;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.store.PowerReadings;
import dev.trimtab.connectors.store.PowerReadings.Attempt;
import dev.trimtab.connectors.store.PowerReadings.Row;
import dev.trimtab.connectors.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one cluster's hosts into the database, once in five minutes of its clock. */
public final class PowerCollector {
  private static final Logger LOG = LoggerFactory.getLogger(PowerCollector.class);

  private static final Duration LONGEST_REUSE = Duration.ofMinutes(1);

  /** Meters that took 2 s to read are not read again for a plan within 20 s. */
  private static final int REUSE_TO_READING_TIME = 10;

  private final CloudSite site;
  private final Store store;
  private final PowerReadings tables;
  private final Duration retention;

  private volatile long lastPeriod = Long.MIN_VALUE;
  private Set<String> lastRead = Set.of();
  private Instant freshUntil = Instant.MIN;

  PowerCollector(CloudSite site, Store store, Duration retention) {
    this.site = site;
    this.store = store;
    this.tables = store.powerReadings(site.name());
    this.retention = retention;
  }

  /** Collects this period, unless some node has. Between periods it costs nothing. */
  public void collectIfDue() {
    long period = periodOf(site.clock().instant().getEpochSecond());
    if (period == lastPeriod) {
      return;
    }
    lastPeriod = period;
    if (write(() -> tables.claim(period))) {
      Optional<Inventory> inventory = survey();
      read(
          inventory.map(PowerCollector::names).orElseGet(this::rememberedHosts),
          inventory.map(this::coresNow).orElse(Map.of()));
    }
  }

  /** Reads the hosts for a plan, unless that has only just been done. */
  synchronized void refresh(Inventory inventory, VmCores load) {
    List<String> hosts = names(inventory);
    if (!site.clock().instant().isBefore(freshUntil) || !lastRead.containsAll(hosts)) {
      read(hosts, load.byHost(inventory));
    }
  }

  private boolean write(BooleanSupplier work) {
    if (!tables.isSetUp()) {
      store.run(
          () -> {
            store.take(Store.Turn.POWER);
            tables.setUp();
          });
    }
    return store.writeUnflushed(
        () -> {
          tables.lock();
          return work.getAsBoolean();
        });
  }

  private Optional<Inventory> survey() {
    try {
      return Optional.of(site.cloud().survey());
    } catch (RuntimeException e) {
      LOG.warn("Reading the hosts that {} last had. {}", site.name(), e.getMessage());
      return Optional.empty();
    }
  }

  private Map<String, Double> coresNow(Inventory inventory) {
    try {
      return VmCores.read(site, Duration.ofSeconds(PERIOD)).byHost(inventory);
    } catch (RuntimeException e) {
      LOG.warn("Storing the watts of {} without its VMs' load", site.name(), e);
      return Map.of();
    }
  }

  private List<String> rememberedHosts() {
    return tables.attempts().stream().map(Attempt::host).toList();
  }

  private synchronized void read(List<String> hosts, Map<String, Double> cores) {
    Instant start = site.clock().instant();
    Map<String, PowerReading> readings = site.meter().read(hosts);
    Instant end = site.clock().instant();
    List<Attempt> attempts =
        hosts.stream().map(host -> attempt(host, start, readings.get(host))).toList();
    List<Row> rows = new ArrayList<>(missed(start));
    attempts.stream().flatMap(one -> row(one, cores)).forEach(rows::add);
    write(
        () -> {
          tables.put(rows);
          tables.setAttempts(attempts);
          tables.deleteBefore(start.minus(retention).getEpochSecond());
          return true;
        });
    lastRead = Set.copyOf(hosts);
    Duration reuse = Duration.between(start, end).multipliedBy(REUSE_TO_READING_TIME);
    freshUntil = end.plus(Collections.min(List.of(LONGEST_REUSE, reuse)));
  }

  /** The periods since the last try, from a meter that remembers them. */
  private List<Row> missed(Instant now) {
    long to = periodOf(now.getEpochSecond());
    long earliest = to - Math.min(retention.toSeconds(), Assessor.HISTORY.toSeconds());
    long from =
        tables.attempts().stream()
            .mapToLong(last -> periodOf(last.triedAt()) + PERIOD)
            .reduce(earliest, Math::max);
    return from >= to
        ? List.of()
        : site.meter().past(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to)).stream()
            .map(PowerCollector::row)
            .toList();
  }

  private static Attempt attempt(String host, Instant time, @Nullable PowerReading reading) {
    long second = time.getEpochSecond();
    if (reading instanceof PowerReading.Known known) {
      return new Attempt(
          host, second, Optional.of(known.watts()), Optional.of(known.source()), Optional.empty());
    }
    String why =
        reading instanceof PowerReading.Unknown unknown
            ? unknown.why()
            : "Its meter gave no answer.";
    return new Attempt(host, second, Optional.empty(), Optional.empty(), Optional.of(why));
  }

  private static Stream<Row> row(Attempt attempt, Map<String, Double> cores) {
    return attempt.watts().stream()
        .map(
            watts ->
                new Row(
                    attempt.host(),
                    attempt.triedAt(),
                    watts,
                    attempt.source().orElseThrow(),
                    Optional.ofNullable(cores.get(attempt.host()))));
  }

  private static Row row(PastReading past) {
    return new Row(
        past.host(),
        past.time().getEpochSecond(),
        past.reading().watts(),
        past.reading().source(),
        past.cores().stream().boxed().findFirst());
  }

  private static List<String> names(Inventory inventory) {
    return inventory.hosts().stream().map(Host::name).toList();
  }
}
