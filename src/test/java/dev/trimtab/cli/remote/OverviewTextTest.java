package dev.trimtab.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.OverviewView.FactsView;
import dev.trimtab.delegates.loop.OverviewView.FigureView;
import dev.trimtab.delegates.loop.OverviewView.HostView;
import dev.trimtab.delegates.loop.OverviewView.Loads;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OverviewTextTest {
  private final StringWriter printed = new StringWriter();

  @Test
  void nothingInACommandCanHideOrPassForAnotherFact() {
    String unseen = Character.toString(0x202E) + Character.toString(0xE0041);
    List<Facts.Fact> rows =
        List.of(
            new Facts.Fact("Commands", List.of("echo " + unseen + "größe\r\nSecrets  (none)")),
            new Facts.Fact("Secrets", List.of()));

    text(Optional.empty(), List.of(new FactsView("Job shop/a", List.of(2), rows))).printFacts();

    assertThat(printed.toString().lines())
        .containsExactly(
            "Job shop/a (left out)",
            "  Commands         echo <U+202E><U+E0041>größe<U+000D>",
            "                 | Secrets  (none)",
            "  Secrets          (none)",
            "");
  }

  @Test
  void valuesLineUpAfterTheLongestLabel() {
    List<Facts.Fact> rows =
        List.of(
            new Facts.Fact("VM load", List.of("Measured.")),
            new Facts.Fact("Hosts with unknown watts", List.of("a", "b")));

    text(Optional.empty(), List.of(new FactsView("Basis", List.of(), rows))).printFacts();

    assertThat(printed.toString().lines())
        .contains(
            "  VM load                   Measured.",
            "  Hosts with unknown watts  a",
            "                            b");
  }

  @Test
  void ofManyHostsOnlyThoseThatChangeOrAreMarkedAreListed() {
    List<HostView> hosts = new ArrayList<>();
    hosts.add(host("a", Optional.of("draining"), 6, 0.02));
    hosts.add(host("b", Optional.of("cordoned"), 2, 2));
    for (int i = 0; i < 4998; i++) {
      hosts.add(host("idle-" + i, Optional.empty(), 4, 4));
    }
    Loads loads = new Loads(List.of(new HostLoads.Resource("CPU", "cores")), hosts, List.of());

    text(Optional.of(loads), List.of()).printHosts();

    assertThat(printed.toString().lines())
        .contains(
            "a (draining)  75% -> <1% of 8 cores",
            "b (cordoned)  25% of 8 cores", "Hosts that stay as they are: 4998")
        .hasSize(6);
  }

  @Test
  void aFigureIsNotClaimedForAPartOfThePlan() {
    OverviewText text = text(Optional.empty(), List.of());

    assertThat(text.course(new FigureView("Traffic", "pairs", "", 120, Optional.of(84.0), 84)))
        .isEqualTo("120 -> 84 pairs (-30%)");
    assertThat(text.course(new FigureView("Traffic", "", "", 90_000, Optional.of(9e4 + 1), 90_001)))
        .isEqualTo("90000 -> 90001");
    assertThat(text.course(new FigureView("Imbalance", "", "", 0.04, Optional.empty(), 0.05)))
        .isEqualTo(
            "not known, with 1 of the actions left out; all of them would give 0.04 -> 0.05"
                + " (+25%)");
  }

  private OverviewText text(Optional<Loads> loads, List<FactsView> facts) {
    return new OverviewText(
        new OverviewView(
            List.of(2),
            List.of(),
            loads,
            Optional.empty(),
            Optional.empty(),
            facts,
            List.of(),
            List.of()),
        new PrintWriter(printed));
  }

  private static HostView host(String name, Optional<String> mark, double before, double after) {
    return new HostView(name, mark, List.of(8.0), List.of(before), List.of(after));
  }
}
