package dev.trimtab.connectors.kubernetes.apply;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.rightsizing.Constraints;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Standing;
import dev.trimtab.connectors.containers.Standing.Stage;
import dev.trimtab.connectors.kubernetes.ApiRefusalException;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Evictions;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Workload;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import java.util.List;

/** Patches the pod template, and leaves the rollout to the workload's controller. */
record TemplateWay(KubernetesApi api, Patience patience) implements Way {
  private static final String HELM =
      "Helm's next upgrade of the release %s may put the old size back: set the new one in its"
          + " values too, usually under resources.";

  @Override
  public Container describe(Subject subject, Container container) {
    Workload workload = subject.workload();
    Constraints usual = container.constraints();
    Constraints noted =
        workload
            .helmRelease()
            .filter(release -> workload.gitOps().isEmpty())
            .map(HELM::formatted)
            .map(usual::noting)
            .orElse(usual);
    return container.with(workload.heldBack().map(noted::excluded).orElse(noted));
  }

  @Override
  public Standing look(Subject subject, Container container, Change<Size> change) {
    if (container.size().equals(change.after())) {
      return new TemplateRollout(api, patience, subject, change).standing();
    }
    return container.size().equals(change.before())
        ? Standing.of(Stage.UNTOUCHED)
        : Standing.drifted(container.size());
  }

  @Override
  public void advance(Subject subject, List<Change<Size>> changes, Course course) {
    List<Change<Size>> unwritten =
        changes.stream().filter(c -> !subject.templateSize(c.target()).equals(c.after())).toList();
    if (!unwritten.isEmpty()) {
      WorkloadKind kind = subject.workload().kind();
      new Write(
              api,
              subject,
              kind.resource(),
              subject.workload().name(),
              kind.templatePath() + "/spec")
          .make(unwritten, Subject.versionOf(subject.manifest().get()), course);
    } else if (course == Course.BACK) {
      changes.stream()
          .flatMap(
              change -> new TemplateRollout(api, patience, subject, change).stuckPod().stream())
          .findFirst()
          .ifPresent(pod -> evict(subject.namespace(), pod));
    }
  }

  private void evict(String namespace, LivePod pod) {
    try {
      api.create(ApiResource.EVICTIONS, namespace, Evictions.of(pod));
    } catch (ApiRefusalException e) {
      // A disruption budget says "not now", and the next look asks again.
      if (e.code() != 429) {
        throw e;
      }
    }
  }
}
