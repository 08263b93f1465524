package dev.trimtab.delegates.engine.security;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.camunda.bpm.engine.AuthorizationException;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cmd.ModifyProcessInstanceCmd;
import org.camunda.bpm.engine.impl.cmd.StartProcessInstanceAtActivitiesCmd;
import org.camunda.bpm.engine.impl.interceptor.Command;
import org.camunda.bpm.engine.impl.interceptor.CommandInterceptor;

/**
 * Stops users, admins too, from placing a token where they like. The engine lets anyone who may
 * start a process start it in the middle. Apply would still demand the stored approval.
 */
final class TokenGuard extends AbstractProcessEnginePlugin {
  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    List<CommandInterceptor> interceptors =
        new ArrayList<>(
            Objects.requireNonNullElse(
                engine.getCustomPreCommandInterceptorsTxRequired(), List.of()));
    interceptors.add(
        new CommandInterceptor() {
          @Override
          public <T> T execute(Command<T> command) {
            boolean movesToken =
                command instanceof StartProcessInstanceAtActivitiesCmd
                    || command instanceof ModifyProcessInstanceCmd;
            if (movesToken && engine.getIdentityService().getCurrentAuthentication() != null) {
              throw new AuthorizationException(
                  "A process can be neither started in the middle nor modified.");
            }
            return next.execute(command);
          }
        });
    engine.setCustomPreCommandInterceptorsTxRequired(interceptors);
  }
}
