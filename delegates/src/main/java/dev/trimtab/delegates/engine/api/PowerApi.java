package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.power.assess.Tolerance;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.HostStatus;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Hosts' stored watts, for operators and admins. No call reaches a BMC or the cloud. */
@RestController
@Tag(name = "Oversight")
public final class PowerApi {
  record ClusterPower(String cluster, List<HostPowerView> hosts) {}

  /**
   * A host has either watts and their source, or {@code whyUnknown}.
   *
   * @param ageSeconds since the last try, on the cluster's clock
   */
  record HostPowerView(
      String name,
      Optional<Double> watts,
      Optional<Double> forecastWatts,
      boolean trusted,
      double limitWatts,
      Optional<String> source,
      long ageSeconds,
      Optional<String> whyUnknown) {
    static HostPowerView of(HostStatus status, Map<String, Tolerance> forecasts) {
      Optional<Tolerance> next = status.watts().map(known -> forecasts.get(status.host()));
      return new HostPowerView(
          status.host(),
          status.watts(),
          next.map(Tolerance::forecastWatts),
          next.filter(Tolerance::trusted).isPresent(),
          status.limitWatts(),
          status.source(),
          status.ageSeconds(),
          status.whyUnknown());
    }
  }

  private final Fleets fleets;
  private final Callers callers;

  PowerApi(Fleets fleets, Callers callers) {
    this.fleets = fleets;
    this.callers = callers;
  }

  @Operation(
      summary = "Each host's watts, forecast and limit, or why its watts are unknown",
      description = "From the stored readings. Without `cluster`, every cluster that runs VMs.")
  @GetMapping("/api/power")
  List<ClusterPower> power(@RequestParam(defaultValue = "") String cluster) {
    callers.overseer();
    return (cluster.isEmpty() ? fleets.names() : List.of(cluster))
        .stream().map(this::powerOf).toList();
  }

  @Operation(summary = "A chart of one host's last day: watts, forecast and limit")
  @GetMapping("/api/power/picture")
  Picture hostPicture(
      @RequestParam(defaultValue = "") String cluster,
      @RequestParam(defaultValue = "") String host) {
    callers.overseer();
    if (fleets.statuses(cluster).stream().noneMatch(status -> status.host().equals(host))) {
      throw Refusal.unknown(cluster + " has no host '" + host + "'. /api/power lists them.");
    }
    return fleets.picture(cluster, host);
  }

  private ClusterPower powerOf(String cluster) {
    Map<String, Tolerance> forecasts = fleets.forecasts(cluster);
    return new ClusterPower(
        cluster,
        fleets.statuses(cluster).stream().map(one -> HostPowerView.of(one, forecasts)).toList());
  }
}
