package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.model.Observed;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A replay's forecaster, which learns after 1, 2, 4, 8 and 16 days, and so on. */
final class Training {
  private final Model model;
  private Forecaster forecaster = new LastValue();
  private Duration dueAfter = Duration.ofDays(1);
  private @Nullable Instant start;

  Training(Model model) {
    this.model = model;
    if (!model.learns()) {
      forecaster = model.train(List.of(), Budget.DEFAULT);
    }
  }

  Forecaster asOf(Observed observed) {
    if (start == null) {
      start = observed.now();
    }
    Duration age = Duration.between(start, observed.now());
    if (age.compareTo(dueAfter) >= 0) {
      forecaster = Assessor.train(observed, model);
      dueAfter = age.multipliedBy(2);
    }
    return forecaster;
  }
}
