package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.bmc.SensorName.Meaning;
import dev.trimtab.connectors.power.Plausible;
import dev.trimtab.connectors.power.PowerReading;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a host's draw among its sensors in watts. It never adds parts to a total. */
record Sensors(List<Sensor> all) {
  /** A reading is one byte, and a supply in steps of 10 W shows its highest when it has none. */
  private static final double STUCK_SUPPLY = 2550;

  record Sensor(String name, double watts, Meaning meaning) {
    Sensor(String name, double watts) {
      this(BmcFailure.quoted(name), watts, SensorName.of(name).meaning());
    }

    PowerReading reading() {
      return Plausible.reading(watts, "sensor " + name);
    }

    List<String> numbers() {
      return SensorName.of(name).numbers();
    }
  }

  Optional<PowerReading> named(String name) {
    return all.stream()
        .filter(one -> one.name().equalsIgnoreCase(name))
        .findFirst()
        .map(Sensor::reading);
  }

  /** A sensor that stands for the whole host. */
  Optional<PowerReading> total() {
    Stream<Meaning> meanings =
        sharesSupplies()
            ? Stream.of(Meaning.NODE, Meaning.TOTAL, Meaning.AVERAGE)
            : Stream.of(Meaning.NODE, Meaning.TOTAL, Meaning.AVERAGE, Meaning.ALL_SUPPLIES);
    return firstKnown(
        meanings
            .flatMap(meaning -> of(meaning).stream())
            .filter(this::isAlone)
            .map(Sensor::reading));
  }

  /** What feeds the host, for one that has no total. */
  Optional<PowerReading> inputs() {
    List<Sensor> hotSwap = of(Meaning.HOT_SWAP);
    Optional<PowerReading> fed =
        hotSwap.size() == 1 ? firstKnown(Stream.of(hotSwap.get(0).reading())) : Optional.empty();
    return sharesSupplies() ? fed : supplies().or(() -> fed);
  }

  private Optional<PowerReading> supplies() {
    List<Sensor> inputs = of(Meaning.SUPPLY_INPUT);
    List<Sensor> supplies =
        (inputs.isEmpty() ? of(Meaning.SUPPLY) : inputs)
            .stream().filter(one -> one.watts() > 0).toList();
    List<List<String>> numbers = supplies.stream().map(Sensor::numbers).toList();
    boolean eachOnce = numbers.stream().distinct().count() == numbers.size();
    boolean noneMissing =
        of(Meaning.SUPPLY_OUTPUT).stream()
            .allMatch(output -> output.watts() <= 0 || numbers.contains(output.numbers()));
    if (!eachOnce || !noneMissing || supplies.stream().anyMatch(s -> s.watts() == STUCK_SUPPLY)) {
      return Optional.empty();
    }
    // The source names none of them, since a supply on standby comes and goes.
    return firstKnown(
        Stream.of(
            Plausible.reading(
                supplies.stream().mapToDouble(Sensor::watts).sum(),
                inputs.isEmpty() ? "supplies" : "supply inputs")));
  }

  /** A few of them, for a message. */
  String sample() {
    return all.stream().map(Sensor::name).limit(6).collect(Collectors.joining(", "));
  }

  /** Two sensors called Input Power are two supplies. */
  private boolean isAlone(Sensor sensor) {
    return all.stream().filter(one -> one.name().equals(sensor.name())).count() == 1;
  }

  private boolean sharesSupplies() {
    return !of(Meaning.ENCLOSURE).isEmpty();
  }

  private List<Sensor> of(Meaning meaning) {
    return all.stream().filter(one -> one.meaning() == meaning).toList();
  }

  static Optional<PowerReading> firstKnown(Stream<PowerReading> readings) {
    return readings.filter(PowerReading.Known.class::isInstance).findFirst();
  }
}
