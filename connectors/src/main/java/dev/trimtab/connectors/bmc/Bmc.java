package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.power.Given.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.power.HostPattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One host's BMC. */
public record Bmc(String host, Account account, BmcSettings settings) {
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(45);

  /** Nothing that ipmitool could take for an option, or a URL for a login or a path. */
  private static final Pattern ADDRESS =
      Pattern.compile("[a-zA-Z0-9][\\w.-]{0,252}|[0-9a-fA-F]{0,4}(:[0-9a-fA-F.]{0,15}){2,7}");

  /** How a BMC is spoken to. */
  public enum Protocol {
    IPMI,
    REDFISH
  }

  /** Where to log in, and as whom. The nodes of one enclosure may share it. */
  public record Account(Protocol protocol, String address, int port, String user) {
    /** As in a URL. */
    String authority() {
      return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
    }
  }

  /**
   * Fills in the address pattern and the usual port.
   *
   * @throws IllegalArgumentException with a sentence, if the settings name no BMC for this host
   */
  public static Bmc of(String host, Protocol protocol, BmcSettings settings) {
    require(settings.address() != null, "No BMC is named. Set bmc.address under power.");
    require(
        settings.user() != null && (settings.password() != null || settings.passwordFile() != null),
        "No login is given. Set bmc.user, and bmc.password-file or bmc.password, under power.");
    String address =
        HostPattern.filled(requireNonNull(settings.address()), host).toLowerCase(Locale.ROOT);
    require(
        isAddress(address),
        "The host's name makes no address in the pattern. Give it its own under power.hosts.");
    int port = requireNonNullElse(settings.port(), protocol == Protocol.IPMI ? 623 : 443);
    return new Bmc(
        host, new Account(protocol, address, port, requireNonNull(settings.user())), settings);
  }

  /** Equal for two hosts that would get the same watts, which is right for one at most. */
  public List<?> reads() {
    return account.protocol() == Protocol.IPMI
        ? Arrays.asList(account.authority(), settings.sensor())
        : Arrays.asList(account.authority(), settings.system(), settings.chassis());
  }

  static boolean isAddress(String text) {
    return ADDRESS.matcher(text).matches();
  }

  static boolean isPassword(String text) {
    return text.matches("\\P{Cntrl}+");
  }

  Duration timeout() {
    return requireNonNullElse(settings.timeout(), USUAL_TIMEOUT);
  }

  /** The path is not shown: a password that was put in its place would be. */
  String password() {
    if (settings.passwordFile() == null) {
      return requireNonNull(settings.password());
    }
    try {
      String line = Files.readString(Path.of(settings.passwordFile())).replaceFirst("\\R+\\z", "");
      if (!isPassword(line)) {
        throw new BmcFailure("The password-file must hold the password alone, on one line.");
      }
      return line;
    } catch (IOException | InvalidPathException e) {
      throw new BmcFailure("The password-file cannot be read. Check its path and permissions.");
    }
  }
}
