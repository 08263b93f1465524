package dev.trimtab.connectors.simulation.cloud;

import static dev.trimtab.algorithms.rightsizing.Resources.GIB;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.cloud.HostService;
import java.util.Optional;

/** A simulated host. All are the same machine, with the watts of the ECPRF paper's. */
public record Hypervisor(String name, String zone, double limitWatts, HostService service) {
  public static final double CORES = 64;

  /** The paper's empty host draws 234 W, and its full one 875 W, here with 56 cores in use. */
  public static final PowerCurve CURVE =
      new PowerCurve(234, (875 - 234) / 56.0, PowerCurve.Source.RATED);

  static final double USUAL_LIMIT_WATTS = 800;
  static final HostService OPEN = new HostService(Host.Status.OPEN, Optional.empty());

  private static final Size LARGEST_VM = new Size(CORES, 384.0 * GIB, 2048.0 * GIB);
  private static final Size CAPACITY =
      new Size(4 * CORES, LARGEST_VM.memoryBytes(), LARGEST_VM.diskBytes());

  public static Hypervisor named(String name) {
    return new Hypervisor(name, "nova", USUAL_LIMIT_WATTS, OPEN);
  }

  public Hypervisor inZone(String other) {
    return new Hypervisor(name, other, limitWatts, service);
  }

  public Hypervisor limitedTo(double watts) {
    return new Hypervisor(name, zone, watts, service);
  }

  public Hypervisor disabled(String reason) {
    return with(new HostService(Host.Status.DISABLED, Optional.of(reason)));
  }

  public Hypervisor down() {
    return with(new HostService(Host.Status.DOWN, service.disabledReason()));
  }

  Hypervisor with(HostService other) {
    return new Hypervisor(name, zone, limitWatts, other);
  }

  Host describe(Size allocated) {
    return new Host(
        name, CORES, CAPACITY, allocated, LARGEST_VM, Optional.of(zone), service.status());
  }
}
