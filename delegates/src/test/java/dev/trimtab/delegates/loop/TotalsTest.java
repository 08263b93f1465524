package dev.trimtab.delegates.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Saving;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TotalsTest {
  @Test
  void measuredAndModelledAmountsOfOneUnitReadAsOne() {
    List<Saving> savings =
        List.of(
            new Saving("CPU", 39, "cores", "before", Saving.Basis.MEASURED),
            new Saving("memory", -2.5, "GiB", "before", Saving.Basis.MEASURED),
            new Saving("CPU", 1.5, "cores", "before", Saving.Basis.MODELLED));

    assertThat(Totals.inWords(savings)).isEqualTo("frees 40.5 cores, takes 2.5 GiB");
  }

  @Test
  void costsAreLoweredByWhatThePlansFiguresSayAndNotByTheSumOfItsMoves() {
    Saving gain = new Saving("imbalance", 300, "points", Saving.BEFORE, Saving.Basis.MODELLED);
    List<Figure> figures =
        List.of(
            new Figure("Imbalance", 400, 188, "points", ""),
            new Figure("Communication", 30, 39, "pairs", ""));

    assertThat(Totals.inWords(Totals.expected(Stream.of(gain), figures)))
        .isEqualTo("lowers imbalance by 212 points, raises communication by 9 pairs");
  }

  @Test
  void onePairIsNoPlural() {
    Saving one = new Saving("communication", 1, "pairs", Saving.BEFORE, Saving.Basis.MODELLED);

    assertThat(Totals.inWords(List.of(one))).isEqualTo("lowers communication by 1 pair");
  }
}
