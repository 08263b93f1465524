package dev.trimtab.delegates.engine.runs;

import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.Caller;
import java.time.Duration;
import java.util.Date;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.history.DefaultHistoryRemovalTimeProvider;
import org.camunda.bpm.engine.impl.history.event.HistoricProcessInstanceEventEntity;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.camunda.bpm.engine.repository.ProcessDefinition;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Gives the runs that Trimtab starts itself a short life in the engine's history. A model's time to
 * live cannot do that, as the same process also runs for people.
 */
public final class ScheduledHistory extends AbstractProcessEnginePlugin {
  private final ObjectProvider<Stores> stores;
  private final Duration keptFor;

  ScheduledHistory(ObjectProvider<Stores> stores, TrimtabSettings settings) {
    this.stores = stores;
    this.keptFor = settings.retention().scheduledHistory();
  }

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    engine.setHistoryRemovalTimeProvider(
        new DefaultHistoryRemovalTimeProvider() {
          @Override
          public Date calculateRemovalTime(
              HistoricProcessInstanceEventEntity root, ProcessDefinition definition) {
            boolean scheduled =
                stores
                    .getObject()
                    .joining()
                    .runs()
                    .find(root.getProcessInstanceId())
                    .filter(run -> run.requester().equals(Caller.SCHEDULER.name()))
                    .isPresent();
            return scheduled
                ? Date.from(ClockUtil.getCurrentTime().toInstant().plus(keptFor))
                : super.calculateRemovalTime(root, definition);
          }
        });
  }
}
