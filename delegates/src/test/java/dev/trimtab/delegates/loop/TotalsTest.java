package dev.trimtab.delegates.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Saving;
import java.util.List;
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
}
