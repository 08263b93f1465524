package dev.trimtab.connectors.power;

/**
 * Text in which {@code {host}} stands for a host's name, and {@code {short}} for its first part.
 */
public final class HostPattern {
  private HostPattern() {}

  /** For node7.example.com, {@code {short}-bmc} is node7-bmc. */
  public static String filled(String pattern, String host) {
    return pattern.replace("{short}", shortName(host)).replace("{host}", host);
  }

  public static String shortName(String host) {
    return host.split("\\.", 2)[0];
  }
}
