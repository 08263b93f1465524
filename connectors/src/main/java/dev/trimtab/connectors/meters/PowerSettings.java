package dev.trimtab.connectors.meters;

import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.bmc.BmcSettings;
import dev.trimtab.connectors.prometheus.VmLoadQuery;
import dev.trimtab.connectors.prometheus.WattsQuery;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster's hosts may draw, and how they are measured. Only the limit is required.
 *
 * @param hosts the exceptions. A host's very name wins over patterns, and a later entry over an
 *     earlier one.
 * @param round the deadline for reading all hosts
 * @param atOnce how many BMCs are read at the same time
 * @param ipmitool the program's name or path
 */
public record PowerSettings(
    Double limitWatts,
    @Nullable Double idleWatts,
    @Nullable Double peakWatts,
    MeterKind meter,
    BmcSettings bmc,
    List<HostSettings> hosts,
    Duration round,
    Integer atOnce,
    String ipmitool,
    WattsQuery wattsQuery,
    VmLoadQuery vmLoad) {
  public PowerSettings(
      @Nullable Double limitWatts,
      @Nullable Double idleWatts,
      @Nullable Double peakWatts,
      @Nullable MeterKind meter,
      @Nullable BmcSettings bmc,
      @Nullable List<HostSettings> hosts,
      @Nullable Duration round,
      @Nullable Integer atOnce,
      @Nullable String ipmitool,
      @Nullable WattsQuery wattsQuery,
      @Nullable VmLoadQuery vmLoad) {
    if (limitWatts == null) {
      throw new IllegalArgumentException("power needs limit-watts: what a host may draw.");
    }
    this.limitWatts = limitWatts;
    this.idleWatts = idleWatts;
    this.peakWatts = peakWatts;
    this.meter = requireNonNullElse(meter, MeterKind.IPMI);
    this.bmc = requireNonNullElse(bmc, BmcSettings.NONE);
    this.hosts = hosts == null ? List.of() : List.copyOf(hosts);
    this.round = requireNonNullElse(round, Duration.ofMinutes(3));
    this.atOnce = requireNonNullElse(atOnce, 100);
    this.ipmitool = requireNonNullElse(text(ipmitool), "ipmitool");
    this.wattsQuery = requireNonNullElse(wattsQuery, WattsQuery.DEFAULT);
    this.vmLoad = requireNonNullElse(vmLoad, VmLoadQuery.DEFAULT);
    ofEveryHost();
    require(
        this.round.toSeconds() >= 1 && this.round.toSeconds() <= 240,
        "round must be from 1s to 4m, since hosts are read every five minutes.");
    require(
        this.atOnce >= 1 && this.atOnce <= 1000, "at-once must be from 1 to 1000, got " + atOnce);
  }

  /** A limit, and no BMC. */
  public static PowerSettings ofLimit(double watts) {
    return new PowerSettings(watts, null, null, null, null, null, null, null, null, null, null);
  }

  HostSettings ofEveryHost() {
    return new HostSettings(List.of("*"), limitWatts, idleWatts, peakWatts, meter, bmc);
  }
}
