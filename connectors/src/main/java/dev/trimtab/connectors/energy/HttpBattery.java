package dev.trimtab.connectors.energy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.probes.Reading;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** A controller behind one URL: GET reads it, PUT gives it a set-point, DELETE releases it. */
record HttpBattery(Endpoint endpoint, Battery battery) implements BatteryControl {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final byte[] NOTHING = {};

  /** How far a gauge may read past empty or full, as a share of the capacity. */
  private static final double GAUGE_ERROR = 0.1;

  @Override
  public Status read() {
    try {
      JsonNode reply = JSON.readTree(endpoint.exchange("GET", NOTHING));
      JsonNode inForce = reply.path("setPoint");
      return new Status(
          level(number(reply, "levelKwh")),
          inForce.isObject() ? Optional.of(setPoint(inForce)) : Optional.empty());
    } catch (IOException e) {
      throw lacks("JSON");
    }
  }

  @Override
  public void send(SetPoint setPoint) {
    String body =
        JSON.createObjectNode()
            .put("chargeKw", setPoint.chargeKw())
            .put("fillToKwh", setPoint.order().fillToKwh())
            .put("keepKwh", setPoint.order().keepKwh())
            .put("expires", setPoint.expires().toString())
            .toString();
    endpoint.exchange("PUT", body.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public void release() {
    endpoint.exchange("DELETE", NOTHING);
  }

  Reading probe() {
    Status status = read();
    return Reading.up(
        String.format(
            Locale.ROOT,
            "It holds %.1f of %.1f kWh%s.",
            status.levelKwh(),
            battery.capacityKwh(),
            status
                .inForce()
                .map(one -> ", and has a set-point until " + one.expires())
                .orElse("")));
  }

  private double level(double kwh) {
    double capacity = battery.capacityKwh();
    if (kwh < -GAUGE_ERROR * capacity || kwh > (1 + GAUGE_ERROR) * capacity) {
      throw endpoint.unavailable(
          "gave a levelKwh of %s, but its capacity-kwh is %s. Check both, and their unit."
              .formatted(kwh, capacity));
    }
    return Math.max(0, Math.min(capacity, kwh));
  }

  private SetPoint setPoint(JsonNode json) {
    try {
      return new SetPoint(
          number(json, "chargeKw"),
          new BatteryOrder(number(json, "fillToKwh"), number(json, "keepKwh")),
          Instant.parse(json.path("expires").asText()));
    } catch (DateTimeParseException e) {
      throw lacks("ISO-8601 time as expires");
    }
  }

  private double number(JsonNode json, String field) {
    if (!json.path(field).isNumber()) {
      throw lacks("number as " + field);
    }
    return json.path(field).doubleValue();
  }

  private ClusterUnavailableException lacks(String what) {
    return endpoint.unavailable(
        "gave no %s. Its url must answer GET like {\"levelKwh\": 12.5}.".formatted(what));
  }
}
