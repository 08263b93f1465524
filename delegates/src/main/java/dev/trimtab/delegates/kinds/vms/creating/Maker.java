package dev.trimtab.delegates.kinds.vms.creating;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.Server.State;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.power.CloudSite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Creates VMs and deletes them. It knows a VM only by the key in its state, which a revert has too,
 * and deletes one that has come up only when that was approved.
 */
record Maker(CloudSite site, Duration watch) implements Actuator<NewVm> {
  private static final String DATA_LOSS = "A deleted VM's disks cannot be brought back.";

  /** A VM that exists is partly done: it is still to be followed, and its id noted. */
  @Override
  public Inspection inspect(Change<NewVm> change) {
    Optional<Server> found = bearers(change).kept();
    if (found.isEmpty()) {
      return change.after().exists() ? new Inspection.AsPlanned() : new Inspection.AlreadyDone();
    }
    if (!change.after().exists()) {
      return new Inspection.AsPlanned();
    }
    return found.get().state() == State.ERROR
        ? new Inspection.AlreadyDone()
        : new Inspection.PartlyDone();
  }

  @Override
  public Progress start(Change<NewVm> change, String key) {
    try {
      return change.after().exists() ? create(change) : delete(change, key);
    } catch (CloudRefusal refusal) {
      return new Progress.Failed(String.valueOf(refusal.getMessage()));
    }
  }

  @Override
  public Progress poll(Change<NewVm> change, String key) {
    Bearers bearers = bearers(change);
    return change.after().exists() ? building(bearers) : deletion(bearers);
  }

  @Override
  public Duration inFlight() {
    return VmCloud.IN_FLIGHT;
  }

  @Override
  public boolean callOff(Change<NewVm> change, String key) {
    Bearers bearers = bearers(change);
    if (!change.after().exists() || bearers.kept().isEmpty() || bearers.mayHoldData()) {
      return false;
    }
    bearers.deleteAll();
    return true;
  }

  @Override
  public Progress undo(Change<NewVm> change, String key) {
    return bearers(change).mayHoldData()
        ? new Progress.Failed("The VM may be in use, so only revert-plan deletes it.")
        : start(change.inverse(), key);
  }

  @Override
  public Progress pollUndo(Change<NewVm> change, String key) {
    return change.after().exists() ? poll(change.inverse(), key) : new Progress.Failed(DATA_LOSS);
  }

  @Override
  public Optional<String> whyIrreversible(Change<NewVm> change) {
    return change.after().exists() ? Optional.empty() : Optional.of(DATA_LOSS);
  }

  @Override
  public Map<String, String> baselines(List<Change<NewVm>> changes) {
    return new Wattmeter(site)
        .baselines(
            changes.stream().filter(change -> change.after().exists()).toList(),
            change -> List.of(change.after().host()));
  }

  @Override
  public Verdict verify(Applied<NewVm> applied) {
    return requireNonNull(verifyAll(List.of(applied)).get(applied.change().target()));
  }

  @Override
  public Map<String, Verdict> verifyAll(List<Applied<NewVm>> changes) {
    return new Aftermath(site, watch).verdicts(changes);
  }

  private Progress create(Change<NewVm> change) {
    NewVm vm = change.after();
    if (bearers(change).all().isEmpty()) {
      Optional<VmTemplate> template = vm.recipe().complete(site);
      if (template.isEmpty()) {
        return new Progress.Failed(vm.recipe().drift());
      }
      site.cloud().create(template.get(), vm.name(), vm.host(), vm.key());
    }
    // Once this is journalled as accepted it is never asked for again, whatever a lookup says.
    return new Progress.Running("Being built.");
  }

  private Progress delete(Change<NewVm> change, String key) {
    bearers(change).deleteAll();
    return poll(change, key);
  }

  private static Progress building(Bearers bearers) {
    if (bearers.all().isEmpty()) {
      return new Progress.NotStarted();
    }
    bearers.deleteDoubles();
    if (bearers.kept().isEmpty()) {
      return new Progress.Failed("It was deleted before it came up.");
    }
    Server server = bearers.kept().get();
    if (server.launched()) {
      // Even if it has broken since: the watch says so, and keeps it.
      return new Progress.Done(Optional.of(CreatedVm.Product.of(server)));
    }
    return server.state() == State.ERROR
        ? cleanedUp(server, bearers)
        : new Progress.Running("Being built.");
  }

  private static Progress cleanedUp(Server broken, Bearers bearers) {
    String cause = "It could not be built. " + broken.fault().orElse("The cloud gave no cause.");
    try {
      bearers.deleteAll();
      return new Progress.Failed("%s What was left, %s, is deleted.".formatted(cause, broken.id()));
    } catch (CloudRefusal refusal) {
      // It still exists, so the loop undoes it, and raises an incident if that fails too.
      return new Progress.Failed(cause);
    }
  }

  private static Progress deletion(Bearers bearers) {
    if (bearers.kept().isPresent()) {
      return new Progress.Due("About to be deleted.");
    }
    return bearers.all().isEmpty() ? new Progress.Done() : new Progress.Running("Being deleted.");
  }

  private Bearers bearers(Change<NewVm> change) {
    return Bearers.of(change.after(), site.cloud());
  }
}
