package dev.trimtab.delegates.engine.projects;

import dev.trimtab.delegates.engine.security.TokenGuard;
import org.camunda.bpm.engine.OptimisticLockingException;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cmd.CompleteTaskCmd;
import org.camunda.bpm.engine.impl.cmd.SubmitTaskFormCmd;
import org.camunda.bpm.engine.impl.interceptor.Command;
import org.camunda.bpm.engine.impl.interceptor.CommandInterceptor;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Repeats an answer that collided with a reminder, another answer or the end of a withdrawal. The
 * engine repeats only jobs, and would give the person a 500.
 */
public final class RetriedAnswers extends AbstractProcessEnginePlugin {
  private static final int TRIES = 4;

  private final ThreadLocal<Boolean> repeatable = ThreadLocal.withInitial(() -> false);

  /** Says that all that the answer in hand does is rolled back with it, unlike a host's task. */
  public void allow() {
    repeatable.set(true);
  }

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    TokenGuard.intercept(
        engine,
        new CommandInterceptor() {
          @Override
          public <T> T execute(Command<T> command) {
            if (!(command instanceof CompleteTaskCmd || command instanceof SubmitTaskFormCmd)
                || TransactionSynchronizationManager.isActualTransactionActive()) {
              return next.execute(command);
            }
            for (int tried = 1; ; tried++) {
              repeatable.remove();
              try {
                return next.execute(command);
              } catch (OptimisticLockingException e) {
                if (!repeatable.get() || tried == TRIES) {
                  throw e;
                }
              }
            }
          }
        });
  }
}
