package dev.trimtab.delegates.engine.notices;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Announcer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.incident.DefaultIncidentHandler;
import org.camunda.bpm.engine.impl.incident.IncidentContext;
import org.camunda.bpm.engine.impl.incident.IncidentHandler;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.impl.persistence.entity.IncidentEntity;
import org.camunda.bpm.engine.runtime.Incident;
import org.springframework.beans.factory.ObjectProvider;

/** Queues a notice in the transaction in which a step of a run becomes an incident. */
final class IncidentNotices extends AbstractProcessEnginePlugin {
  private final ObjectProvider<Loops> loops;

  IncidentNotices(ObjectProvider<Loops> loops) {
    this.loops = loops;
  }

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    List<IncidentHandler> handlers =
        new ArrayList<>(Objects.requireNonNullElse(engine.getCustomIncidentHandlers(), List.of()));
    for (String type :
        List.of(Incident.FAILED_JOB_HANDLER_TYPE, Incident.EXTERNAL_TASK_HANDLER_TYPE)) {
      handlers.add(
          new DefaultIncidentHandler(type) {
            @Override
            public Incident handleIncident(IncidentContext context, String message) {
              Incident incident = super.handleIncident(context, message);
              announce((IncidentEntity) incident);
              return incident;
            }
          });
    }
    engine.setCustomIncidentHandlers(handlers);
  }

  /** The engine's own jobs, and a host's processes, belong to no run. */
  private void announce(IncidentEntity incident) {
    Loop loop = loops.getObject().joining();
    Optional.ofNullable(incident.getExecution())
        .flatMap(execution -> nearestRun(loop, execution))
        .ifPresent(
            run ->
                loop.store()
                    .run(
                        () ->
                            new Announcer(loop)
                                .incident(run, incident.getProcessInstanceId(), incident.getId())));
  }

  /** Not the root's: a project's run has no cluster, and the run that it calls has. */
  private static Optional<Run> nearestRun(Loop loop, ExecutionEntity execution) {
    return loop.store()
        .runs()
        .find(execution.getProcessInstanceId())
        .or(
            () ->
                Optional.ofNullable(execution.getProcessInstance().getSuperExecution())
                    .flatMap(caller -> nearestRun(loop, caller)));
  }
}
