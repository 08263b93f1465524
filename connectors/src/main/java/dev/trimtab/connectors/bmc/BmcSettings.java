package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.power.Given.or;
import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;

import dev.trimtab.connectors.power.HostPattern;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to reach BMCs. What a host's own entry leaves out comes from the cluster's.
 *
 * @param address a name or an IP address, which may hold {@code {host}} or {@code {short}}
 * @param passwordFile read anew for each reading
 * @param timeout for one host's reading
 * @param cipher IPMI's cipher suite; without it 17, else 3
 * @param sensor the IPMI sensor to read, in place of DCMI and the usual choice
 * @param caFile PEM certificates to trust in place of Java's own
 * @param fingerprints SHA-256 of the only certificates to trust, whoever signed them
 * @param system the id of the Redfish system, where one BMC serves several
 * @param chassis the id of the Redfish chassis to read, in place of the system's own
 */
public record BmcSettings(
    @Nullable String address,
    @Nullable Integer port,
    @Nullable String user,
    @Nullable String password,
    @Nullable String passwordFile,
    @Nullable Duration timeout,
    @Nullable Integer cipher,
    @Nullable Privilege privilege,
    @Nullable String sensor,
    @Nullable String caFile,
    @Nullable List<String> fingerprints,
    @Nullable String system,
    @Nullable String chassis) {
  public static final BmcSettings NONE =
      new BmcSettings(null, null, null, null, null, null, null, null, null, null, null, null, null);

  /** What an IPMI session asks for. Reading needs only the first. */
  public enum Privilege {
    USER,
    OPERATOR,
    ADMINISTRATOR
  }

  public BmcSettings {
    address = text(address);
    user = text(user);
    password = password == null || password.isEmpty() ? null : password;
    passwordFile = text(passwordFile);
    sensor = text(sensor);
    caFile = text(caFile);
    system = text(system);
    chassis = text(chassis);
    fingerprints =
        fingerprints == null ? null : fingerprints.stream().map(BmcSettings::hex).toList();
    // The address is not repeated, since a URL in its place may hold a login.
    require(
        address == null || Bmc.isAddress(HostPattern.filled(address, "node")),
        "A BMC's address must be a name or an IP address with no scheme or port, such as"
            + " \"{short}-bmc.example.com\". It may hold {host} and {short}.");
    require(
        port == null || (port >= 1 && port <= 0xFFFF),
        "A BMC's port must be from 1 to 65535, got " + port);
    require(
        user == null || user.matches("[^:\\p{Cntrl}]+"),
        "A BMC's user must be one line with no colon.");
    require(
        password == null || passwordFile == null,
        "A BMC takes password or password-file. Keep one.");
    require(password == null || Bmc.isPassword(password), "A BMC's password must be one line.");
    require(
        password == null || !password.matches("\\$\\{[\\w.-]+}"),
        "A BMC's password names a variable that is not set. Set it in the environment.");
    require(
        timeout == null || (timeout.toSeconds() >= 1 && timeout.toSeconds() <= 240),
        "A BMC's timeout must be from 1s to 4m, such as 45s.");
    require(
        cipher == null || (cipher >= 1 && cipher <= 17),
        "A BMC's cipher must be from 1 to 17, usually 17 or 3. 0 has no login. Got " + cipher);
  }

  /** These settings, with the others' where they say nothing. */
  public BmcSettings over(BmcSettings others) {
    BmcSettings secret = password == null && passwordFile == null ? others : this;
    BmcSettings trust = caFile == null && fingerprints == null ? others : this;
    return new BmcSettings(
        or(address, others.address),
        or(port, others.port),
        or(user, others.user),
        secret.password,
        secret.passwordFile,
        or(timeout, others.timeout),
        or(cipher, others.cipher),
        or(privilege, others.privilege),
        or(sensor, others.sensor),
        trust.caFile,
        trust.fingerprints,
        or(system, others.system),
        or(chassis, others.chassis));
  }

  /** It holds no secret. */
  @Override
  public String toString() {
    return user + " at " + address;
  }

  private static String hex(String fingerprint) {
    String hex = fingerprint.strip().replace(":", "").toLowerCase(Locale.ROOT);
    require(
        hex.matches("[0-9a-f]{64}"),
        "A fingerprint must be a SHA-256 of 64 hex digits, with or without colons, got "
            + fingerprint);
    return hex;
  }
}
