package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.util.List;
import java.util.Optional;

/** Sets quotas. A second call changes nothing, so it needs no key. */
record Allotter(ShareCluster cluster) implements Actuator<Quota> {
  static String notItsOwn(String namespace) {
    return "The namespace %s exists, and is not labelled as this project's.".formatted(namespace);
  }

  @Override
  public Inspection inspect(Change<Quota> change) {
    Quota after = change.after();
    Optional<Allotment> found = cluster.find(after.namespace());
    if (found.isEmpty()) {
      return after.admitsPods() ? new Inspection.AsPlanned() : new Inspection.AlreadyDone();
    }
    Allotment space = found.get();
    if (!space.belongsTo(after.project())) {
      return new Inspection.Drifted(notItsOwn(after.namespace()));
    } else if (space.has(after.amount()) && space.enforced()) {
      return new Inspection.AlreadyDone();
    } else if (space.has(after.amount()) || space.quota().isEmpty()) {
      return new Inspection.PartlyDone();
    }
    return space.has(change.before().amount())
        ? new Inspection.AsPlanned()
        : new Inspection.Drifted(
            "Someone has set the quota to " + Quota.inWords(space.quota().orElseThrow()) + ".");
  }

  @Override
  public Progress start(Change<Quota> change, String key) {
    Quota after = change.after();
    return cluster.allot(after.namespace(), after.project(), after.amount())
        ? poll(change, key)
        : new Progress.Failed(notItsOwn(after.namespace()));
  }

  @Override
  public Progress poll(Change<Quota> change, String key) {
    Quota after = change.after();
    Optional<Allotment> found = cluster.find(after.namespace());
    if (found.isEmpty()) {
      return after.admitsPods() ? new Progress.NotStarted() : new Progress.Done();
    }
    if (!found.get().belongsTo(after.project()) || !found.get().has(after.amount())) {
      return new Progress.NotStarted();
    }
    return found.get().enforced()
        ? new Progress.Done()
        : new Progress.Running("The cluster does not enforce the quota yet.");
  }

  @Override
  public Verdict verify(Applied<Quota> applied) {
    return poll(applied.change(), "") instanceof Progress.NotStarted
        ? new Verdict.Overtaken("Someone has changed the quota or its namespace since.")
        : new Verdict.Healthy(List.of());
  }
}
