package dev.trimtab.delegates.engine.security;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.camunda.bpm.engine.AuthorizationException;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cmd.DelegateTaskCmd;
import org.camunda.bpm.engine.impl.cmd.HandleTaskBpmnErrorCmd;
import org.camunda.bpm.engine.impl.cmd.HandleTaskEscalationCmd;
import org.camunda.bpm.engine.impl.cmd.ModifyProcessInstanceCmd;
import org.camunda.bpm.engine.impl.cmd.ResolveTaskCmd;
import org.camunda.bpm.engine.impl.cmd.SaveTaskCmd;
import org.camunda.bpm.engine.impl.cmd.StartProcessInstanceAtActivitiesCmd;
import org.camunda.bpm.engine.impl.interceptor.Command;
import org.camunda.bpm.engine.impl.interceptor.CommandInterceptor;

/**
 * Closes the engine's side doors, to admins too. Whoever may start a process could start it in the
 * middle, and whoever may answer a task could rename it, end it, or set variables for the next
 * person.
 */
public final class TokenGuard extends AbstractProcessEnginePlugin {
  private static final List<Class<?>> SHORTCUTS =
      List.of(
          StartProcessInstanceAtActivitiesCmd.class,
          ModifyProcessInstanceCmd.class,
          ResolveTaskCmd.class,
          DelegateTaskCmd.class,
          SaveTaskCmd.class,
          HandleTaskBpmnErrorCmd.class,
          HandleTaskEscalationCmd.class);

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    intercept(
        engine,
        new CommandInterceptor() {
          @Override
          public <T> T execute(Command<T> command) {
            if (SHORTCUTS.stream().anyMatch(shortcut -> shortcut.isInstance(command))
                && engine.getIdentityService().getCurrentAuthentication() != null) {
              throw new AuthorizationException(
                  "Processes are started at their start, and tasks are claimed and completed."
                      + " Nothing else moves them.");
            }
            return next.execute(command);
          }
        });
  }

  public static void intercept(
      ProcessEngineConfigurationImpl engine, CommandInterceptor interceptor) {
    List<CommandInterceptor> interceptors =
        new ArrayList<>(
            Objects.requireNonNullElse(
                engine.getCustomPreCommandInterceptorsTxRequired(), List.of()));
    interceptors.add(interceptor);
    engine.setCustomPreCommandInterceptorsTxRequired(interceptors);
  }
}
