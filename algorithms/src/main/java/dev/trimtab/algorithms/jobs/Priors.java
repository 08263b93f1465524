package dev.trimtab.algorithms.jobs;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;

/** The paper's estimate: for each type of job, the seconds that a unit of size takes. */
public final class Priors {
  private final Map<String, Double> secondsPerUnit;

  public Priors(Map<String, Double> secondsPerUnit) {
    this.secondsPerUnit = new HashMap<>(secondsPerUnit);
  }

  /** Moves the type's prior to the mean of its old value and this job's. */
  public void learn(Finished finished) {
    Job job = finished.job();
    secondsPerUnit.merge(
        typeOf(job), finished.runSeconds() / job.size(), (old, seen) -> (old + seen) / 2);
  }

  /** 100 tiles at 0.191 s take 19.1 s. */
  public OptionalDouble seconds(Job job) {
    Double prior = secondsPerUnit.get(typeOf(job));
    return prior == null ? OptionalDouble.empty() : OptionalDouble.of(prior * job.size());
  }

  public Map<String, Double> byType() {
    return Map.copyOf(secondsPerUnit);
  }

  /** Most logs name no program, and then a user's jobs count as one type. */
  private static String typeOf(Job job) {
    return job.type().isEmpty() ? job.user() : job.type();
  }
}
