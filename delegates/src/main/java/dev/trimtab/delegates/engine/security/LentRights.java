package dev.trimtab.delegates.engine.security;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cmd.CompleteExternalTaskCmd;
import org.camunda.bpm.engine.impl.cmd.ExtendLockOnExternalTaskCmd;
import org.camunda.bpm.engine.impl.cmd.FetchExternalTasksCmd;
import org.camunda.bpm.engine.impl.cmd.HandleExternalTaskFailureCmd;
import org.camunda.bpm.engine.impl.cmd.LockExternalTaskCmd;
import org.camunda.bpm.engine.impl.cmd.SetExternalTaskRetriesCmd;
import org.camunda.bpm.engine.impl.identity.Authentication;
import org.camunda.bpm.engine.impl.interceptor.Command;
import org.camunda.bpm.engine.impl.interceptor.CommandInterceptor;

/**
 * To touch an external task, the engine demands the right to update its instance, which also sets
 * variables and suspends it. So nobody holds that right: it is lent for one command at a time.
 */
final class LentRights extends AbstractProcessEnginePlugin {
  /** It holds the right, for preprocess-observation alone. No real group can have this id. */
  static final String GROUP = "trimtab:calibration";

  private static final Map<Class<?>, Role> BORROWERS =
      Map.of(
          FetchExternalTasksCmd.class, Role.WORKER,
          ExtendLockOnExternalTaskCmd.class, Role.WORKER,
          LockExternalTaskCmd.class, Role.WORKER,
          CompleteExternalTaskCmd.class, Role.WORKER,
          HandleExternalTaskFailureCmd.class, Role.WORKER,
          SetExternalTaskRetriesCmd.class, Role.OPERATOR);

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    TokenGuard.intercept(
        engine,
        new CommandInterceptor() {
          @Override
          public <T> T execute(Command<T> command) {
            Role borrower = BORROWERS.get(command.getClass());
            IdentityService identity = engine.getIdentityService();
            Authentication caller = borrower == null ? null : identity.getCurrentAuthentication();
            if (borrower == null || caller == null || !groups(caller).contains(borrower.group())) {
              return next.execute(command);
            }
            List<String> widened = new ArrayList<>(groups(caller));
            widened.add(GROUP);
            identity.setAuthentication(caller.getUserId(), widened, caller.getTenantIds());
            try {
              return next.execute(command);
            } finally {
              identity.setAuthentication(caller);
            }
          }
        });
  }

  private static List<String> groups(Authentication caller) {
    return Objects.requireNonNullElse(caller.getGroupIds(), List.of());
  }
}
