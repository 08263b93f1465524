package dev.trimtab.algorithms.power;

import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.hosting.Roomiest;
import dev.trimtab.algorithms.power.moves.Relief;
import dev.trimtab.algorithms.power.published.Ecprf;
import dev.trimtab.algorithms.power.published.Nova;
import dev.trimtab.algorithms.power.published.Reactive;
import dev.trimtab.algorithms.power.relief.Cooling;
import java.util.Locale;

/** How VMs get their hosts, and which of them migrate. */
public enum VmMethod {
  /** Trimtab's own. */
  DEFAULT,
  /** The paper's: always to the host with the lowest forecast, whatever the VM adds to it. */
  ECPRF,
  /** Nova's filter scheduler, which knows nothing of power and never migrates for it. */
  NOVA,
  /** Nova's choice of hosts, and migrations once a host is over its limit. */
  REACTIVE;

  public Relief relief() {
    return switch (this) {
      case DEFAULT -> new Cooling();
      case ECPRF -> new Ecprf();
      case NOVA -> Nova.SPREADING;
      case REACTIVE -> new Reactive();
    };
  }

  public HostChoice hostChoice() {
    return switch (this) {
      case DEFAULT -> new Roomiest();
      case ECPRF -> new Ecprf();
      case NOVA, REACTIVE -> Nova.SPREADING;
    };
  }

  /** Such as "ecprf". */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return label();
  }
}
