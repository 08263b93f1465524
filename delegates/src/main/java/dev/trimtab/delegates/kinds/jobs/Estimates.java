package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.store.Store;
import java.util.HashMap;
import java.util.Map;

/** A cluster's run times: learned from its jobs, and from its templates until one has ended. */
public record Estimates(BatchSite site, Store store) {
  public RunTimes runTimes() {
    return store.jobHistory(site.name()).runTimes(configured());
  }

  void learn(Finished finished) {
    store.jobHistory(site.name()).learn(finished, configured());
  }

  private Map<String, Double> configured() {
    Map<String, Double> priors = new HashMap<>();
    site.templates()
        .forEach((type, one) -> one.secondsPerUnit().ifPresent(prior -> priors.put(type, prior)));
    return priors;
  }
}
