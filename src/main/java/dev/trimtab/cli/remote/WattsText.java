package dev.trimtab.cli.remote;

import dev.trimtab.algorithms.plan.HostWatts.Draw;
import dev.trimtab.cli.Terminal;
import dev.trimtab.delegates.loop.WattsView;
import dev.trimtab.delegates.loop.WattsView.HostDraw;
import dev.trimtab.delegates.loop.WattsView.WattShift;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints each host's watts, forecast and limit, the hottest first. */
final class WattsText {
  private static final int MOST_QUIET_HOSTS = 10;

  private WattsText() {}

  static void print(WattsView watts, PrintWriter out) {
    Set<String> touched = watts.shifts().stream().map(WattShift::host).collect(Collectors.toSet());
    List<HostDraw> shown =
        watts.hosts().stream()
            .filter(
                host ->
                    watts.hosts().size() <= MOST_QUIET_HOSTS
                        || touched.contains(host.name())
                        || standsOut(host))
            .sorted(Comparator.comparingDouble(WattsText::shareOfLimit).reversed())
            .toList();
    Terminal.printTable(
        List.of("Host", "Watts", "Forecast", "Limit", "After this plan alone"),
        shown.stream().map(WattsText::row).toList(),
        out);
    if (shown.size() < watts.hosts().size()) {
      out.println("Other hosts, all under their limit: " + (watts.hosts().size() - shown.size()));
      out.println();
    }
  }

  private static boolean standsOut(HostDraw host) {
    return host.mark().isPresent() || host.draw().isEmpty() || shareOfLimit(host) > 1;
  }

  private static double shareOfLimit(HostDraw host) {
    return host.draw()
        .map(draw -> Math.max(draw.watts(), draw.expected()) / draw.limit())
        .orElse(0.0);
  }

  private static List<String> row(HostDraw host) {
    String name = host.name() + host.mark().map(mark -> " (" + mark + ")").orElse("");
    if (host.draw().isEmpty()) {
      return List.of(name, "unknown", "", "", host.whyUnknown().orElse(""));
    }
    Draw draw = host.draw().get();
    String trust = draw.trusted() ? " (trusted)" : " (not trusted)";
    return List.of(
        name,
        againstLimit(draw.watts(), draw),
        draw.forecast().map(forecast -> inWatts(forecast) + trust).orElse("none yet"),
        inWatts(draw.limit()),
        againstLimit(host.after().orElseThrow(), draw));
  }

  private static String againstLimit(double watts, Draw draw) {
    return inWatts(watts) + (watts > draw.limit() ? " (over)" : "");
  }

  private static String inWatts(double watts) {
    return Math.round(watts) + " W";
  }
}
