package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.HostPower;
import java.util.Locale;

/** Says why a VM moves, from the hosts as they are before it does. */
final class Reasons {
  private Reasons() {}

  static String shedding(Guest guest, Prospect source, Prospect target) {
    String name = source.host().name();
    double limit = source.power().limitWatts();
    double watts = limit + source.excess();
    String arrival =
        words(
            "%s then draws about %.0f W of %.0f W.",
            target.host().name(),
            target.loadedWatts() + target.wattsOf(guest.coresNow()),
            target.power().limitWatts());
    if (source.isHot()) {
      return words(
          "%s %s %.0f W, over its limit of %.0f W, and this VM takes about %.0f W off it. %s",
          name, tense(source), watts, limit, source.wattsOf(guest.coresNow()), arrival);
    }
    if (source.peakWatts() <= limit) {
      return words(
          "%s %s %.0f W, close to its limit of %.0f W. %s",
          name, tense(source), watts, limit, arrival);
    }
    return words(
        "%s %s %.0f W, but its VMs' past loads can bring it to %.0f W, over its limit of %.0f W,"
            + " and this VM is part of that peak. %s",
        name, tense(source), watts, source.peakWatts(), limit, arrival);
  }

  static String clearing(Prospect host, Guest stuck, Prospect hot) {
    return words(
        "%s is over its limit, and its VM %s fits nowhere. This makes room on %s, so that the next"
            + " plan can move it.",
        hot.host().name(), stuck.vm().name(), host.host().name());
  }

  private static String tense(Prospect host) {
    HostPower power = host.power();
    if (host.isChanged()) {
      return "is left by the earlier moves at";
    }
    return power.expectedWatts() > power.watts() ? "is forecast to draw" : "draws";
  }

  private static String words(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
