package dev.trimtab.delegates.power;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.VmUsage;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * A cluster that runs VMs, and all that is known of it from the settings.
 *
 * @param usage empty if VM load has to be estimated from flavours
 * @param templates by name
 */
public record CloudSite(
    String name,
    VmCloud cloud,
    PowerMeter meter,
    Optional<VmUsage> usage,
    InstantSource clock,
    Ratings ratings,
    Map<String, VmTemplate> templates) {
  /** What the settings say of each host's watts. */
  public interface Ratings {
    double limitWatts(String host);

    /** Empty unless its idle and peak watts are stated. */
    Optional<PowerCurve> curve(Host host);
  }
}
