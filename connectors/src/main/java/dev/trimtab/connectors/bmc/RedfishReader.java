package dev.trimtab.connectors.bmc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.power.PowerReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows Redfish's links to a host's watts once, and then goes straight there. */
final class RedfishReader implements HostReader {
  private interface Way extends Function<Documents, Optional<PowerReading>> {}

  private record Found(JsonNode chassis, Way way, PowerReading reading) {}

  private final Bmc bmc;
  private final BiFunction<String, Deadline, Documents> login;
  private @Nullable Way worked;

  RedfishReader(Bmc bmc, BiFunction<String, Deadline, Documents> login) {
    this.bmc = bmc;
    this.login = login;
  }

  @Override
  public PowerReading read(String password, Deadline deadline) {
    Documents service = login.apply(password, deadline);
    Optional<PowerReading> again = worked == null ? Optional.empty() : worked.apply(service);
    return again.orElseGet(() -> search(service));
  }

  private PowerReading search(Documents service) {
    worked = null;
    List<Found> found =
        new HostChassis(bmc, service)
            .candidates().stream().flatMap(chassis -> first(chassis, service).stream()).toList();
    if (found.isEmpty()) {
      return new PowerReading.Unknown(
          "The host's chassis gives no watts. Check the BMC's licence, or try the meter ipmi.");
    }
    if (found.size() > 1) {
      throw HostChassis.choice(
          "Several chassis give watts", found.stream().map(Found::chassis).toList(), "chassis");
    }
    worked = found.get(0).way();
    return found.get(0).reading();
  }

  private static Optional<Found> first(JsonNode chassis, Documents service) {
    for (Way way : ways(chassis)) {
      Optional<PowerReading> reading = way.apply(service);
      if (reading.isPresent()) {
        return Optional.of(new Found(chassis, way, reading.get()));
      }
    }
    return Optional.empty();
  }

  private static List<Way> ways(JsonNode chassis) {
    JsonNode metrics = chassis.path("EnvironmentMetrics");
    JsonNode power = chassis.path("Power");
    JsonNode subsystem = chassis.path("PowerSubsystem");
    List<Way> ways = new ArrayList<>();
    ways.add(service -> RedfishPower.environment(service.follow(metrics)));
    ways.add(service -> RedfishPower.control(service.follow(power)));
    if (!HostChassis.isNode(chassis)) {
      ways.add(service -> RedfishPower.supplies(service.follow(power)));
      ways.add(service -> supplies(service.follow(subsystem), service));
    }
    return ways;
  }

  /** A supply that is there but cannot be read would leave the sum short. */
  private static Optional<PowerReading> supplies(JsonNode subsystem, Documents service) {
    List<JsonNode> metrics =
        service.members(subsystem.path("PowerSupplies")).stream()
            .map(service::follow)
            .filter(RedfishPower::isPresent)
            .map(supply -> service.follow(supply.path("Metrics")))
            .toList();
    return metrics.stream().allMatch(JsonNode::isObject)
        ? RedfishPower.supplyMetrics(metrics)
        : Optional.empty();
  }
}
