package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A way to pick the host for a VM that is new, or has to leave its own. */
public interface HostChoice {
  /** What rules out a host that has room, in words that follow its name. */
  Optional<String> objection(Offer offer);

  /** The best of some offers, to which it has no objection. Of equals, the first. */
  Offer best(List<Offer> offers);

  /** One sentence for the approver on why that was the best. */
  String why(Offer best);

  /** Hosts for so many new VMs of one kind. Each takes account of those before it. */
  default List<Choice> forNew(Fleet fleet, Size size, Needs needs, int count) {
    Bookings bookings = new Bookings(fleet, this);
    return Stream.generate(() -> bookings.bookNew(size, needs)).limit(count).toList();
  }
}
