package dev.trimtab.connectors.tables;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.FeedKind.Measure;
import dev.trimtab.connectors.tables.FeedTimes.Stamp;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A table of sun, prices or carbon: Trimtab's own, or an export of ENTSO-E, SMARD or a meter. */
public final class FeedFile {
  /**
   * What a table holds.
   *
   * @param series a share of the panels' peak, the price of a kWh, or its grams
   * @param how which column was read, and in which zone
   */
  public record Recording(Series series, String how) {}

  private record Sample(long line, double value) {}

  private static final int MOST_ROWS = 1_000_000;

  /** Cold panels under a cloud's edge pass their rating, but not by this much. */
  private static final double MOST_SHARE = 1.5;

  private final Path file;
  private final FeedFormat format;
  private final FeedHeader header;
  private final Column time;
  private final Optional<Column> clock;
  private final Column value;
  private final Map<Column, Predicate<String>> filters = new LinkedHashMap<>();
  private final Measure unit;
  private final List<Stamp> stamps = new ArrayList<>();
  private final List<Double> values = new ArrayList<>();

  private FeedFile(Path file, String start, FeedFormat format) {
    this.file = file;
    this.format = format;
    header = new FeedHeader(file, start, format);
    time = new Column(header.time());
    clock = header.clock().map(Column::new);
    value = new Column(header.value());
    format
        .where()
        .forEach(
            (name, text) ->
                filters.put(new Column(header.named(name, "where")), text::equalsIgnoreCase));
    header
        .auction()
        .ifPresent(name -> filters.put(new Column(name), text -> !text.matches(".* [2-9]")));
    unit = unit();
  }

  public static Recording read(Path file, FeedFormat format) {
    var feed = new AtomicReference<FeedFile>();
    try (Table table =
        Table.open(
            file,
            start -> {
              feed.set(new FeedFile(file, start, format));
              return requireNonNull(feed.get()).columns();
            },
            share -> {})) {
      return requireNonNull(feed.get()).read(table);
    }
  }

  private List<Column> columns() {
    List<Column> columns =
        Stream.of(Stream.of(time, value), clock.stream(), filters.keySet().stream())
            .flatMap(some -> some)
            .toList();
    if (columns.stream().map(Column::toString).distinct().count() < columns.size()) {
      throw header.problem(
          "the settings of %s name one column twice. Times, values and where each need their own."
              .formatted(format.kind()));
    }
    return columns;
  }

  private Measure unit() {
    Optional<Measure> stated = format.kind().measureIn(value.toString());
    Measure chosen =
        format
            .unit()
            .or(() -> stated)
            .orElseThrow(
                () ->
                    header.problem(
                        "\"%s\" names no unit. Set %s.unit to %s."
                            .formatted(value, format.kind(), format.kind().units())));
    if (stated
        .filter(own -> own.base() != chosen.base() || own.scale() != chosen.scale())
        .isPresent()) {
      throw header.problem(
          "\"%s\" names another unit than %s.unit. Remove that from the site file."
              .formatted(value, format.kind()));
    }
    String currency =
        stated.flatMap(Measure::currency).or(chosen::currency).orElse(format.currency());
    if (!currency.equalsIgnoreCase(format.currency())) {
      throw header.problem(
          "its prices are in %s, and the site's in %s. Set currency: %1$s in the site file."
              .formatted(currency, format.currency()));
    }
    return chosen;
  }

  private Recording read(Table table) {
    var times = new FeedTimes(file, format, header, () -> table.dateOrder(time));
    Supplier<String> date = table.namesIfAny(time);
    Optional<Supplier<String>> hour = clock.map(table::namesIfAny);
    DoubleSupplier amount =
        table.amounts(value, header.isSmard() ? Unit.SIGNED_HUNDREDTHS : Unit.SIGNED);
    Map<Supplier<String>, Predicate<String>> tests = new LinkedHashMap<>();
    filters.forEach((column, test) -> tests.put(table.namesIfAny(column), test));
    while (table.next()) {
      if (stamps.size() == MOST_ROWS) {
        throw table.problem("a feed may have " + MOST_ROWS + " rows. Leave out the oldest.");
      }
      if (tests.entrySet().stream().allMatch(test -> test.getValue().test(test.getKey().get()))) {
        try {
          stamps.add(
              times.read(table.line(), date.get() + hour.map(one -> " " + one.get()).orElse("")));
        } catch (CellException e) {
          throw table.problem(time, String.valueOf(e.getMessage()));
        }
        values.add(amount.getAsDouble());
      }
    }
    String how =
        "\"%s\"%s%s"
            .formatted(
                value,
                header.auction().isPresent() ? " of the first auction" : "",
                times.zoneUsed().map(zone -> ", with times in " + zone).orElse(""));
    return new Recording(series(byTime(times.instants(stamps))), how);
  }

  /** Gaps too, since they show how long the rows beside them last. */
  private NavigableMap<Long, Sample> byTime(long[] instants) {
    NavigableMap<Long, Sample> samples = new TreeMap<>();
    for (int row = 0; row < instants.length; row++) {
      Stamp stamp = stamps.get(row);
      var sample = new Sample(stamp.line(), values.get(row));
      if (instants[row] != FeedTimes.SKIPPED) {
        long instant = instants[row];
        samples.merge(instant, sample, (first, second) -> oneOf(first, second, instant));
      } else if (!Double.isNaN(sample.value())) {
        throw new BadInputException(
            file,
            stamp.line(),
            "clocks in %s skip %s, but the row has a value. Set %s.zone to the table's own, such as UTC or +01:00."
                .formatted(stamp.zone(), stamp.local(), format.kind()));
      }
    }
    return samples;
  }

  private Sample oneOf(Sample first, Sample second, long instant) {
    if (Double.isNaN(first.value())) {
      return second;
    }
    if (Double.isNaN(second.value()) || first.value() == second.value()) {
      return first;
    }
    throw new BadInputException(
        file,
        second.line(),
        "line %d has another value for %s. Check %s.zone, or if the table holds several series, choose one with %3$s.where: %s."
            .formatted(
                first.line(),
                Instant.ofEpochSecond(instant),
                format.kind(),
                header.whereExample()));
  }

  private Series series(NavigableMap<Long, Sample> samples) {
    var known = new Samples(1);
    samples.forEach(
        (at, sample) -> {
          if (!Double.isNaN(sample.value())) {
            known.add(at, new double[] {checked(converted(sample, at, samples), sample)});
          }
        });
    Series series = known.drain().get(0);
    if (series.isEmpty()) {
      throw new BadInputException(
          file,
          "no row has a value for \"%s\". Check %s.column%s, and the days of the export."
              .formatted(value, format.kind(), format.where().isEmpty() ? "" : " and where"));
    }
    return series;
  }

  private double converted(Sample sample, long at, NavigableMap<Long, Sample> all) {
    double scaled = sample.value() * unit.scale();
    return switch (unit.base()) {
      case SHARE -> scaled;
      case KW -> scaled / format.installedKw();
      case KWH -> scaled / hours(at, all) / format.installedKw();
      case PER_KWH -> scaled + format.fee();
    };
  }

  /** How long a row lasts: the shorter step beside it, as the other may span missing rows. */
  private double hours(long at, NavigableMap<Long, Sample> all) {
    return Stream.of(all.lowerKey(at), all.higherKey(at))
        .filter(other -> other != null)
        .mapToDouble(other -> Math.abs(other - at) / 3600.0)
        .min()
        .orElseThrow(
            () ->
                new BadInputException(
                    file, "one row does not show what time its energy is for. Add the next."));
  }

  private double checked(double converted, Sample sample) {
    if (format.kind() == FeedKind.SOLAR && converted > MOST_SHARE) {
      throw new BadInputException(
          file,
          sample.line(),
          String.format(
              Locale.ROOT,
              "that is %.1f times the panels' peak. Check solar.unit, and for other panels' output"
                  + " set solar.installed-kw.",
              converted));
    }
    if (format.kind() == FeedKind.CARBON && converted < 0) {
      throw new BadInputException(
          file, sample.line(), "carbon is negative. Empty the cell if it is not known.");
    }
    // An inverter draws a little at night.
    return format.kind() == FeedKind.SOLAR ? Math.max(0, converted) : converted;
  }
}
