package dev.trimtab.connectors.bmc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.bmc.SensorName.Meaning;
import dev.trimtab.connectors.power.Plausible;
import dev.trimtab.connectors.power.PowerReading;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Finds a chassis's watts in Redfish's documents. */
public final class RedfishPower {
  private static final Set<String> WHOLE_CONTEXTS =
      Set.of("", "Chassis", "Intake", "SystemBoard", "ACInput", "PowerSubsystem", "PowerSupply");
  private static final Pattern PART =
      Pattern.compile(
          "(?i)cpu|processor|gpu|mem|dimm|fan|hdd|drive|storage|board|psu|out\\b|output");
  private static final Set<String> GONE = Set.of("Absent", "Disabled", "UnavailableOffline");

  private RedfishPower() {}

  /** From an {@code EnvironmentMetrics} or a {@code Power} document. */
  public static PowerReading of(JsonNode document) {
    return environment(document)
        .or(() -> control(document))
        .or(() -> supplies(document))
        .orElse(new PowerReading.Unknown("The document has no reading in watts."));
  }

  static Optional<PowerReading> environment(JsonNode metrics) {
    return known(watts(metrics.at("/PowerWatts/Reading")), "Redfish EnvironmentMetrics");
  }

  /** The other entries are parts of the whole, and it is not always the first. */
  static Optional<PowerReading> control(JsonNode power) {
    JsonNode entries = power.path("PowerControl");
    return (entries.isObject() ? Stream.of(entries) : each(entries))
        .filter(entry -> WHOLE_CONTEXTS.contains(entry.path("PhysicalContext").asText("")))
        .filter(entry -> !PART.matcher(name(entry)).find() && isPresent(entry))
        .sorted(Comparator.comparing(RedfishPower::rank))
        .flatMap(entry -> known(watts(entry.path("PowerConsumedWatts")), "Redfish Power").stream())
        .findFirst();
  }

  /** Those of a {@code Power} document. */
  static Optional<PowerReading> supplies(JsonNode power) {
    return sum(
        each(power.path("PowerSupplies"))
            .filter(RedfishPower::isPresent)
            .map(
                one ->
                    new Supply(
                        watts(one.path("PowerInputWatts")),
                        watts(one.path("PowerOutputWatts")),
                        watts(one.path("PowerCapacityWatts"))))
            .toList());
  }

  /** From the {@code Metrics} of each of a {@code PowerSubsystem}'s supplies. */
  static Optional<PowerReading> supplyMetrics(List<JsonNode> metrics) {
    return sum(
        metrics.stream()
            .map(
                one ->
                    new Supply(
                        watts(one.at("/InputPowerWatts/Reading")),
                        watts(one.at("/OutputPowerWatts/Reading")),
                        0))
            .toList());
  }

  static boolean isPresent(JsonNode resource) {
    return !GONE.contains(resource.at("/Status/State").asText(""));
  }

  static Stream<JsonNode> each(JsonNode array) {
    return StreamSupport.stream(
        (array.isArray() ? array : MissingNode.getInstance()).spliterator(), false);
  }

  /** Zero stands for a figure that it does not give. */
  private record Supply(double input, double output, double capacity) {
    /** Some give their rating as the input: 900 W in for 203 W out, on a supply of 750 W. */
    boolean isCredible() {
      if (output > 0) {
        return input > 0 && input <= 1.5 * output + 50;
      }
      return capacity == 0 || input < capacity;
    }
  }

  private static Optional<PowerReading> sum(List<Supply> supplies) {
    return supplies.stream().allMatch(Supply::isCredible)
        ? known(supplies.stream().mapToDouble(Supply::input).sum(), "Redfish supply inputs")
        : Optional.empty();
  }

  private static Meaning rank(JsonNode entry) {
    return SensorName.of(name(entry)).meaning();
  }

  private static String name(JsonNode entry) {
    return entry.path("Name").asText("");
  }

  /** Some BMCs put a number in quotes. */
  private static double watts(JsonNode value) {
    return value.isBoolean() ? 0 : Math.max(0, value.asDouble(0));
  }

  private static Optional<PowerReading> known(double watts, String source) {
    return Sensors.firstKnown(Stream.of(Plausible.reading(watts, source)));
  }
}
