package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A server, as Nova gives it to an admin.
 *
 * @param image an empty text for one that boots from a volume
 */
record Instance(
    String id,
    String name,
    String tenantId,
    String status,
    String created,
    @JsonProperty("OS-EXT-SRV-ATTR:host") Optional<String> host,
    @JsonProperty("OS-EXT-STS:task_state") Optional<String> task,
    @JsonProperty("OS-EXT-STS:power_state") Optional<Integer> powerState,
    @JsonProperty("OS-SRV-USG:launched_at") Optional<String> launchedAt,
    Optional<Boolean> locked,
    Optional<Flavor> flavor,
    Optional<JsonNode> image,
    Map<String, String> metadata,
    Map<String, List<Address>> addresses,
    Optional<Fault> fault) {
  /** The second is OpenStack Watcher's. */
  private static final List<String> OPT_OUTS = List.of("trimtab:migrate", "optimize");

  private static final Pattern NO = Pattern.compile("(?i)\\s*(false|no|off|never|0|f|n)\\s*");
  private static final int POWERED = 1;

  record Address(String addr) {}

  record Fault(String message) {}

  boolean isGone() {
    return status.equals("DELETED") || status.equals("SOFT_DELETED");
  }

  boolean isRunning() {
    return powerState.equals(Optional.of(POWERED));
  }

  Optional<String> imageId() {
    return image.map(one -> one.path("id").textValue());
  }

  Server server() {
    if (status.equals("UNKNOWN")) {
      throw new ClusterUnavailableException(
          "Nova cannot tell the state of VM %s. Check the database of its cell.".formatted(id));
    }
    return new Server(
        id,
        host,
        state(),
        launchedAt.isPresent() || !(status.equals("BUILD") || status.equals("ERROR")),
        whyFixed(),
        fault.map(one -> Quotes.shortened(one.message())),
        addresses.values().stream().flatMap(List::stream).map(Address::addr).toList());
  }

  Optional<String> whyFixed() {
    return OPT_OUTS.stream()
        .filter(key -> NO.matcher(metadata.getOrDefault(key, "")).matches())
        .findFirst()
        .map(key -> "It opted out, by its property " + key + ".")
        .or(() -> locked.filter(yes -> yes).map(yes -> "It is locked."))
        .or(() -> flavor.flatMap(Flavor::whyFixed))
        .or(() -> task.map(one -> "It is busy: " + one.replace('_', ' ') + "."))
        .or(
            () ->
                Optional.of(status)
                    .filter(one -> !one.equals("ACTIVE"))
                    .map(one -> "It is " + one + ", and only an active VM migrates live."));
  }

  private Server.State state() {
    if (task.filter(one -> one.endsWith("deleting")).isPresent()) {
      return Server.State.DELETING;
    }
    return switch (status) {
      case "BUILD" -> Server.State.BUILDING;
      case "ACTIVE" -> Server.State.ACTIVE;
      case "MIGRATING" -> Server.State.MIGRATING;
      case "ERROR" -> Server.State.ERROR;
      default -> Server.State.OTHER;
    };
  }
}
