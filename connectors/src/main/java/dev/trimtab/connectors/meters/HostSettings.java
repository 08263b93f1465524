package dev.trimtab.connectors.meters;

import static dev.trimtab.connectors.power.Given.or;
import static dev.trimtab.connectors.power.Given.require;
import static java.util.Objects.requireNonNullElse;

import dev.trimtab.connectors.bmc.BmcSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What differs for some hosts. Hosts are listed, since Spring would split a map's keys at the dots.
 *
 * @param names the cloud's names for them, or patterns such as {@code gpu-*}
 */
public record HostSettings(
    List<String> names,
    @Nullable Double limitWatts,
    @Nullable Double idleWatts,
    @Nullable Double peakWatts,
    @Nullable MeterKind meter,
    BmcSettings bmc) {
  public HostSettings(
      @Nullable List<String> names,
      @Nullable Double limitWatts,
      @Nullable Double idleWatts,
      @Nullable Double peakWatts,
      @Nullable MeterKind meter,
      @Nullable BmcSettings bmc) {
    this.names = names == null ? List.of() : names.stream().map(String::strip).toList();
    this.limitWatts = checked("limit-watts", limitWatts);
    this.idleWatts = checked("idle-watts", idleWatts);
    this.peakWatts = checked("peak-watts", peakWatts);
    this.meter = meter;
    this.bmc = requireNonNullElse(bmc, BmcSettings.NONE);
    require(
        !this.names.isEmpty() && !this.names.contains(""),
        "Each entry of hosts needs names, such as [node7.example.com, gpu-*].");
    require(
        (idleWatts == null) == (peakWatts == null),
        "idle-watts and peak-watts go together. Give both, or neither.");
    require(
        idleWatts == null || peakWatts == null || idleWatts < peakWatts,
        "idle-watts must be below peak-watts, got %s and %s".formatted(idleWatts, peakWatts));
  }

  /** These settings, with the others' where they say nothing. */
  HostSettings over(HostSettings others) {
    return new HostSettings(
        names,
        or(limitWatts, others.limitWatts),
        or(idleWatts, others.idleWatts),
        or(peakWatts, others.peakWatts),
        or(meter, others.meter),
        bmc.over(others.bmc));
  }

  private static @Nullable Double checked(String setting, @Nullable Double watts) {
    require(
        watts == null || (Double.isFinite(watts) && watts > 0),
        setting + " must be a number above zero, got " + watts);
    return watts;
  }
}
