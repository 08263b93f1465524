package dev.trimtab.connectors.prometheus;

import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.power.HostPattern;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where Prometheus has each host's watts.
 *
 * @param query gives one series for each host; without it, the IPMI exporter's DCMI reading
 * @param label the one that names the host
 * @param value what that label holds, with {@code {host}} or {@code {short}}; a port is ignored
 * @param maxAge an older sample is unknown
 */
public record WattsQuery(@Nullable String query, String label, String value, Duration maxAge) {
  public static final WattsQuery DEFAULT = new WattsQuery(null, null, null, null);

  public WattsQuery(
      @Nullable String query,
      @Nullable String label,
      @Nullable String value,
      @Nullable Duration maxAge) {
    this.query = text(query);
    this.label = Selector.checked(requireNonNullElse(text(label), "instance"));
    this.value = requireNonNullElse(text(value), "{host}");
    this.maxAge = requireNonNullElse(maxAge, Duration.ofMinutes(3));
    require(
        !HostPattern.filled(this.value, "").equals(this.value),
        "The value of watts-query must hold {host} or {short}, got " + this.value);
    require(
        this.maxAge.toSeconds() >= 1, "The max-age of watts-query must be 1s or more, such as 3m.");
  }
}
