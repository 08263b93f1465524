package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Size;

/**
 * A host that {@link Room} allows, as it would be with one more VM.
 *
 * @param free what is left to allocate before the VM comes
 * @param liking the members of its soft affinity group there, or minus those of its soft
 *     anti-affinity group
 * @param peakWatts the last day's peak, had the VM been there; at least {@code wattsAfter}
 * @param dormantWatts what may yet come of VMs that have not been measured for a day
 * @param coresAfter the physical cores in use, with the VM at its peak
 */
public record Offer(
    Host host,
    HostPower power,
    Size free,
    int liking,
    double wattsOn,
    double wattsAfter,
    double peakWatts,
    double dormantWatts,
    double coresAfter) {}
