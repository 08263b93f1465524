package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.HostService;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.util.List;
import java.util.Optional;

/** Disables and enables hosts. What someone else has disabled stays theirs. */
record Closures(VmCloud cloud) {
  private static final String REASON = "Drained by Trimtab";

  Inspection inspect(Change<Berth> change) {
    Berth wanted = change.after();
    Optional<HostService> service = cloud.service(wanted.host());
    if (service.isEmpty()) {
      return new Inspection.Drifted("The host is gone.");
    } else if (isDisabled(service.get()) != wanted.open()) {
      return new Inspection.AlreadyDone();
    }
    return whyNotOurs(service.get())
        .<Inspection>map(Inspection.Drifted::new)
        .orElse(new Inspection.AsPlanned());
  }

  /** It looks once more, since a write would replace another's reason. */
  Progress start(Change<Berth> change, String key) {
    Inspection seen = inspect(change);
    if (seen instanceof Inspection.Drifted drifted) {
      return new Progress.GivenUp(drifted.reason());
    }
    try {
      if (seen instanceof Inspection.AsPlanned && change.after().open()) {
        cloud.enable(change.after().host());
      } else if (seen instanceof Inspection.AsPlanned) {
        cloud.disable(change.after().host(), REASON + " (" + key + ")");
      }
      return new Progress.Done();
    } catch (CloudRefusal refusal) {
      return new Progress.GivenUp(String.valueOf(refusal.getMessage()));
    }
  }

  Progress poll(Change<Berth> change) {
    return isDone(change) ? new Progress.Done() : new Progress.NotStarted();
  }

  Verdict verify(Change<Berth> change) {
    return isDone(change)
        ? new Verdict.Healthy(List.of())
        : new Verdict.Overtaken("Someone else has changed the host's state since.");
  }

  Optional<String> whyNotOurs(String host) {
    return cloud.service(host).flatMap(Closures::whyNotOurs);
  }

  boolean isDisabled(String host) {
    return cloud.service(host).filter(Closures::isDisabled).isPresent();
  }

  /** Empty if the host takes VMs. */
  Optional<String> whyClosed(String host) {
    Optional<HostService> service = cloud.service(host);
    if (service.isEmpty()) {
      return Optional.of(host + " is gone");
    }
    return switch (service.get().status()) {
      case OPEN, AVOIDED -> Optional.empty();
      case DISABLED -> Optional.of(host + " is disabled");
      case DOWN -> Optional.of(host + " is down");
    };
  }

  private boolean isDone(Change<Berth> change) {
    return inspect(change) instanceof Inspection.AlreadyDone;
  }

  /** A host that is down may be disabled too, which only its reason shows. */
  private static boolean isDisabled(HostService service) {
    return service.status() == Host.Status.DISABLED || service.disabledReason().isPresent();
  }

  private static Optional<String> whyNotOurs(HostService service) {
    Optional<String> reason = service.disabledReason();
    return !isDisabled(service) || reason.filter(words -> words.startsWith(REASON)).isPresent()
        ? Optional.empty()
        : Optional.of(
            "Someone else has disabled it%s, so Trimtab does not enable it."
                .formatted(reason.map(words -> " (" + words + ")").orElse("")));
  }
}
