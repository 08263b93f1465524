package dev.trimtab.algorithms.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SavingTest {
  @Test
  void totalsAddOnlyWhatHasTheSameUnitBaselineAndBasis() {
    Saving cpu = new Saving("CPU", 2, "cores", "before", Saving.Basis.MODELLED);
    Saving measured = new Saving("CPU", 1, "cores", "before", Saving.Basis.MEASURED);
    Saving memory = new Saving("memory", 4, "GiB", "before", Saving.Basis.MODELLED);

    assertThat(Saving.totals(List.of(cpu, memory, measured, cpu.withAmount(-0.5))))
        .containsExactly(cpu.withAmount(1.5), memory, measured);
  }
}
