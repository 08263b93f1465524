package dev.trimtab.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.HostWatts.Draw;
import dev.trimtab.delegates.loop.WattsView;
import dev.trimtab.delegates.loop.WattsView.HostDraw;
import dev.trimtab.delegates.loop.WattsView.WattShift;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WattsTextTest {
  @Test
  void ofManyHostsTheHotTheChangedAndTheUnknownAreListed() {
    List<HostDraw> hosts = new ArrayList<>();
    hosts.add(
        new HostDraw(
            "mute", Optional.empty(), Optional.empty(), Optional.of("No BMC."), Optional.empty()));
    hosts.add(host("cool", 234, false, 326));
    hosts.add(host("hot", 875, true, 783));
    for (int i = 0; i < 997; i++) {
      hosts.add(host("idle-" + i, 400, true, 400));
    }
    StringWriter printed = new StringWriter();

    WattsText.print(
        new WattsView(hosts, List.of(new WattShift(1, "hot", -92), new WattShift(1, "cool", 92))),
        new PrintWriter(printed));

    assertThat(printed.toString().lines().map(line -> line.replaceAll("  +", "|")))
        .containsSubsequence(
            "hot|875 W (over)|875 W (trusted)|800 W|783 W",
            "cool|234 W|234 W (not trusted)|800 W|326 W",
            "mute|unknown|No BMC.",
            "Other hosts, all under their limit: 997");
  }

  private static HostDraw host(String name, double watts, boolean trusted, double after) {
    Draw draw = new Draw(watts, Optional.of(watts), trusted, watts, 800);
    return new HostDraw(
        name, Optional.empty(), Optional.of(draw), Optional.empty(), Optional.of(after));
  }
}
