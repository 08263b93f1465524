package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.security.Callers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.runtime.Incident;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The steps that wait for an operator. */
@RestController
@Tag(name = "Oversight")
public final class IncidentsApi {
  /**
   * To retry it, give the job one more try: {@code PUT /engine-rest/job/{jobId}/retries}. A
   * worker's step has {@code /engine-rest/external-task/{externalTaskId}/retries} instead.
   */
  record IncidentView(
      Instant raisedAt,
      String process,
      String instanceId,
      Optional<String> planId,
      Optional<String> jobId,
      Optional<String> externalTaskId,
      String message) {}

  private final ProcessEngine engine;
  private final Store store;
  private final Callers callers;

  IncidentsApi(ProcessEngine engine, Stores stores, Callers callers) {
    this.store = stores.independent();
    this.engine = engine;
    this.callers = callers;
  }

  @Operation(summary = "The open incidents, each where it arose, newest first")
  @GetMapping("/api/incidents")
  List<IncidentView> incidents(
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    // The engine repeats an incident in each calling instance.
    return Paging.of(
            engine.getRuntimeService().createIncidentQuery().list().stream()
                .filter(incident -> incident.getId().equals(incident.getRootCauseIncidentId()))
                .filter(incident -> incident.getProcessInstanceId() != null)
                .sorted(Comparator.comparing(Incident::getIncidentTimestamp).reversed()),
            limit,
            offset)
        .map(this::view)
        .toList();
  }

  private IncidentView view(Incident incident) {
    return new IncidentView(
        incident.getIncidentTimestamp().toInstant(),
        engine
            .getRepositoryService()
            .getProcessDefinition(incident.getProcessDefinitionId())
            .getName(),
        incident.getProcessInstanceId(),
        store.plans().carriedOutBy(incident.getProcessInstanceId()).map(Plan::id),
        failed(incident, Incident.FAILED_JOB_HANDLER_TYPE),
        failed(incident, Incident.EXTERNAL_TASK_HANDLER_TYPE),
        Objects.toString(incident.getIncidentMessage(), ""));
  }

  private static Optional<String> failed(Incident incident, String type) {
    return Optional.ofNullable(incident.getConfiguration())
        .filter(id -> incident.getIncidentType().equals(type));
  }
}
