package dev.trimtab.delegates.models;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import java.time.Instant;
import java.util.List;

/** The series that a model forecasts in a cluster, or a fair sample of them. */
@FunctionalInterface
public interface LoadSource {
  List<Load> loads(String cluster, Model model, Instant now);

  /** Refuses a cluster that has no such series, without calling it. */
  default void checkCluster(String cluster) {}
}
