package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import java.util.Optional;
import java.util.Set;

/**
 * A simulated VM as it begins.
 *
 * @param busyCores what it uses when it is busy
 */
public record Guest(
    String name,
    String host,
    Size size,
    Needs needs,
    double busyCores,
    boolean running,
    Optional<String> whyFixed) {
  /** One of the paper's: 8 vCPUs, 16 GiB and 40 GiB of disk. Busy, it draws 46 W. */
  public static Guest named(String name, String host) {
    return of(name, host, Catalogue.LARGE, Needs.NONE);
  }

  static Guest of(String name, String host, Size size, Needs needs) {
    return new Guest(name, host, size, needs, size.vcpus() / 2, true, Optional.empty());
  }

  public Guest sized(Size other) {
    return new Guest(name, host, other, needs, other.vcpus() / 2, running, whyFixed);
  }

  public Guest using(double cores) {
    return new Guest(name, host, size, needs, cores, running, whyFixed);
  }

  public Guest inGroup(Group group) {
    return needing(new Needs(needs.hosts(), Optional.of(group)));
  }

  /** As its zone or an aggregate would have it. */
  public Guest onlyOn(String... hosts) {
    return needing(new Needs(Optional.of(Set.of(hosts)), needs.group()));
  }

  public Guest optedOut() {
    return new Guest(name, host, size, needs, busyCores, running, Optional.of("It opted out."));
  }

  public Guest stopped() {
    return new Guest(name, host, size, needs, 0, false, Optional.of("It is stopped."));
  }

  private Guest needing(Needs other) {
    return new Guest(name, host, size, other, busyCores, running, whyFixed);
  }
}
