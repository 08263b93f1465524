package dev.trimtab.connectors.prometheus;

import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.power.HostPattern;
import dev.trimtab.connectors.power.Plausible;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Hosts' watts from a query.
 *
 * @param round the deadline for one call of {@link #read}
 */
public record PrometheusPower(
    PrometheusClient client, WattsQuery settings, Duration round, InstantSource wall)
    implements PowerMeter {
  @Override
  public Map<String, PowerReading> read(Collection<String> hosts) {
    if (hosts.isEmpty()) {
      return Map.of();
    }
    Function<String, PowerReading> byHost =
        CompletableFuture.supplyAsync(this::ask, SideBySide.THREADS)
            .exceptionally(
                e ->
                    unknown(
                        String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage())))
            .completeOnTimeout(
                unknown("Prometheus did not answer within the round. Check its url and its load."),
                round.toMillis(),
                TimeUnit.MILLISECONDS)
            .join();
    return hosts.stream().distinct().collect(Collectors.toMap(host -> host, byHost));
  }

  /** The series that a host's watts would be taken from. Two hosts must not have the same. */
  public String seriesOf(String host) {
    return plain(HostPattern.filled(settings.value(), host));
  }

  private Function<String, PowerReading> ask() {
    Instant now = wall.instant();
    String query =
        Objects.requireNonNullElseGet(
            settings.query(), () -> client.metric("ipmi_dcmi_power_consumption_watts").toString());
    Map<String, List<Labelled>> watts = byLabel(client.instant(query, now));
    // A query repeats a sample for five minutes. The line break ends a comment in the query.
    Map<String, List<Labelled>> times = byLabel(client.instant("timestamp(" + query + "\n)", now));
    return host -> {
      String series = seriesOf(host);
      return reading(
          watts.getOrDefault(series, List.of()), times.getOrDefault(series, List.of()), now);
    };
  }

  private PowerReading reading(List<Labelled> watts, List<Labelled> times, Instant now) {
    if (watts.isEmpty()) {
      return new PowerReading.Unknown(
          "Prometheus has no watts whose label %s is %s. Check the exporter, and watts-query."
              .formatted(settings.label(), settings.value()));
    }
    if (watts.size() > 1) {
      return new PowerReading.Unknown(
          "Prometheus has several series for the host. Let watts-query give one, with sum by (%1$s) for supplies or max by (%1$s) for copies."
              .formatted(settings.label()));
    }
    long oldest = now.minus(settings.maxAge()).getEpochSecond();
    return times.stream().anyMatch(time -> time.value() >= oldest)
        ? Plausible.reading(watts.get(0).value(), "Prometheus")
        : new PowerReading.Unknown(
            "Prometheus's newest sample is older than %d s. Check the exporter, or raise max-age."
                .formatted(settings.maxAge().toSeconds()));
  }

  private Map<String, List<Labelled>> byLabel(List<Labelled> results) {
    return results.stream()
        .collect(Collectors.groupingBy(one -> plain(one.label(settings.label()))));
  }

  private static String plain(String name) {
    return name.replaceFirst("^([^:]*):\\d+$", "$1").toLowerCase(Locale.ROOT);
  }

  private static Function<String, PowerReading> unknown(String why) {
    return host -> new PowerReading.Unknown(why);
  }
}
