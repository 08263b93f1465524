package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.calls.Program.Output;
import dev.trimtab.connectors.power.PowerReading;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a host by DCMI, else from its sensor list. */
final class IpmiReader implements HostReader {
  /** Left to choose, ipmitool spends 10 s on a BMC that cannot list its ciphers. */
  private static final List<Integer> CIPHERS = List.of(17, 3);

  private static final Pattern NO_SESSION = Pattern.compile("Unable to establish");
  private static final Pattern UNREACHABLE =
      Pattern.compile("Get Auth Capabilities error|no response from RAKP");
  private static final Pattern NO_ADDRESS = Pattern.compile("Address lookup for");
  private static final Pattern REFUSED =
      Pattern.compile(
          "RAKP \\d (HMAC|message has invalid|message indicates an error : (?!insufficient))"
              + "|Set Session Privilege Level to \\w+ failed:");

  private final Ipmitool tool;
  private final Optional<String> sensor;
  private final List<Integer> ciphers;
  private int cipher;
  private boolean sensorsWorked;

  IpmiReader(Bmc bmc, Ipmitool tool) {
    this.tool = tool;
    sensor = Optional.ofNullable(bmc.settings().sensor());
    ciphers = Optional.ofNullable(bmc.settings().cipher()).map(List::of).orElse(CIPHERS);
    cipher = ciphers.get(0);
  }

  @Override
  public PowerReading read(String password, Deadline deadline) {
    // Only with -v does ipmitool say why a login failed, and -v changes the sensor list's form.
    // So DCMI is asked first whenever the last reading failed, even if its answer is not wanted.
    String ofDcmi = "";
    if (!sensorsWorked) {
      PowerReading dcmi = IpmiText.dcmi(askDcmi(password, deadline).text());
      if (sensor.isEmpty()) {
        if (!(dcmi instanceof PowerReading.Unknown unknown)) {
          return dcmi;
        }
        ofDcmi = unknown.why() + " ";
      }
    }
    boolean loginUntried = sensorsWorked;
    sensorsWorked = false;
    Output list = tool.run(cipher, password, deadline, "sdr", "list");
    if (says(list, NO_SESSION)) {
      if (loginUntried) {
        // A refusal must be known as one, or the next BMC gets the same password.
        askDcmi(password, deadline);
      }
      throw new BmcFailure("No IPMI session could be opened. Has the BMC too many open?");
    }
    PowerReading reading = IpmiText.sensors(list.text(), sensor, list.succeeded());
    if (reading instanceof PowerReading.Unknown unknown) {
      return new PowerReading.Unknown(ofDcmi + unknown.why());
    }
    sensorsWorked = true;
    return reading;
  }

  /** A cipher is turned down before the password is used, so trying two risks no lock-out. */
  private Output askDcmi(String password, Deadline deadline) {
    int first = ciphers.indexOf(cipher);
    for (int i = 0; i < ciphers.size(); i++) {
      int next = ciphers.get((first + i) % ciphers.size());
      Output output = tool.run(next, password, deadline, "-v", "dcmi", "power", "reading");
      if (says(output, REFUSED)) {
        throw new BmcFailure.Refused();
      }
      if (says(output, NO_ADDRESS)) {
        throw new BmcFailure("The BMC's name does not resolve. Check bmc.address.");
      }
      if (!says(output, NO_SESSION)) {
        cipher = next;
        return output;
      }
      if (says(output, UNREACHABLE)) {
        throw new BmcFailure(
            "The BMC does not answer. Check its address and port, and that IPMI over LAN is on.");
      }
    }
    throw new BmcFailure(
        "The BMC opens no session with the ciphers %s. Check bmc.cipher and bmc.privilege."
            .formatted(ciphers));
  }

  private static boolean says(Output output, Pattern words) {
    return words.matcher(output.errors()).find();
  }
}
