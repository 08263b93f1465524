package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.bmc.Sensors.Sensor;
import dev.trimtab.connectors.power.Plausible;
import dev.trimtab.connectors.power.PowerReading;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a host's watts in what ipmitool prints. */
public final class IpmiText {
  /** Some locales have a decimal comma. ipmitool never groups thousands. */
  private static final String WATTS = "(-?\\d{1,9}(?:[.,]\\d{1,9})?)\\s*(?i:watts?)\\b";

  private static final Pattern INSTANTANEOUS =
      Pattern.compile("Instantaneous power reading\\s*:\\s*" + WATTS);
  private static final Pattern INACTIVE =
      Pattern.compile("Power reading state is\\s*:\\s*deactivated");
  private static final Pattern READING = Pattern.compile(WATTS);
  private static final Set<String> NO_READING = Set.of("ns", "na");

  private IpmiText() {}

  /** From {@code dcmi power reading}. */
  public static PowerReading dcmi(String text) {
    Matcher watts = INSTANTANEOUS.matcher(text);
    if (!watts.find()) {
      return new PowerReading.Unknown("DCMI gives no reading.");
    }
    return INACTIVE.matcher(text).find()
        ? new PowerReading.Unknown("DCMI's reading is deactivated.")
        : Plausible.reading(number(watts), "DCMI");
  }

  /** From {@code sdr list}, {@code sdr elist} or {@code sensor}. */
  public static PowerReading sensors(String text) {
    return sensors(text, Optional.empty(), true);
  }

  /**
   * @param whole false if the list may have broken off, so that a supply may be missing
   */
  static PowerReading sensors(String text, Optional<String> name, boolean whole) {
    Sensors sensors = new Sensors(text.lines().flatMap(line -> row(line).stream()).toList());
    Optional<PowerReading> found =
        name.isPresent()
            ? sensors.named(name.get())
            : sensors.total().or(() -> whole ? sensors.inputs() : Optional.empty());
    return found.orElseGet(() -> new PowerReading.Unknown(whyNone(sensors, name, whole)));
  }

  private static String whyNone(Sensors sensors, Optional<String> name, boolean whole) {
    if (!whole) {
      return "The sensor list broke off. Check bmc.privilege, or try ipmitool sdr list by hand.";
    }
    if (sensors.all().isEmpty()) {
      return "No sensor reads watts. Try the meter redfish or prometheus.";
    }
    return "%s. Name one as bmc.sensor if it is the host's draw: %s."
        .formatted(
            name.map(one -> "No sensor " + one + " reads watts")
                .orElse("No sensor is known as a total"),
            sensors.sample());
  }

  private static Optional<Sensor> row(String line) {
    List<String> cells = Stream.of(line.split("\\|", -1)).map(String::strip).toList();
    if (cells.size() < 3) {
      return Optional.empty();
    }
    if (cells.size() == 5 && cells.get(1).endsWith("h")) {
      return sensor(cells.get(0), cells.get(4), cells.get(2));
    }
    return cells.size() > 3 && cells.get(2).equalsIgnoreCase("watts")
        ? sensor(cells.get(0), cells.get(1) + " Watts", cells.get(3))
        : sensor(cells.get(0), cells.get(1), cells.get(2));
  }

  /** A status past a threshold still has a true reading, and the one that matters most. */
  private static Optional<Sensor> sensor(String name, String reading, String status) {
    Matcher watts = READING.matcher(reading);
    return watts.lookingAt() && !NO_READING.contains(status)
        ? Optional.of(new Sensor(name, number(watts)))
        : Optional.empty();
  }

  private static double number(Matcher watts) {
    return Double.parseDouble(watts.group(1).replace(',', '.'));
  }
}
