package dev.trimtab.delegates.engine.projects;

import dev.trimtab.delegates.projects.ProjectFile;
import java.util.List;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.history.event.HistoricDetailEventEntity;
import org.camunda.bpm.engine.impl.history.event.HistoryEvent;
import org.camunda.bpm.engine.impl.history.handler.HistoryEventHandler;

/**
 * Keeps a project's variables out of the engine's history. Operators read that, so it would show
 * them drafts, even deleted ones.
 */
public final class UnrecordedVariables extends AbstractProcessEnginePlugin {
  @Override
  public void postInit(ProcessEngineConfigurationImpl engine) {
    HistoryEventHandler history = engine.getHistoryEventHandler();
    engine.setHistoryEventHandler(
        new HistoryEventHandler() {
          @Override
          public void handleEvent(HistoryEvent event) {
            if (!(event instanceof HistoricDetailEventEntity
                && ProjectFile.PROCESS.equals(event.getProcessDefinitionKey()))) {
              history.handleEvent(event);
            }
          }

          @Override
          public void handleEvents(List<HistoryEvent> events) {
            events.forEach(this::handleEvent);
          }
        });
  }
}
