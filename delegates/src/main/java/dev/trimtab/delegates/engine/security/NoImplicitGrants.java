package dev.trimtab.delegates.engine.security;

import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cfg.auth.DefaultAuthorizationProvider;
import org.camunda.bpm.engine.impl.persistence.entity.AuthorizationEntity;
import org.camunda.bpm.engine.task.Task;

/**
 * By default the engine shows a task to whoever is named on it, so an approver could pass it to
 * anyone. Only {@link Grants} opens a task.
 */
final class NoImplicitGrants extends AbstractProcessEnginePlugin {
  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    engine.setResourceAuthorizationProvider(
        new DefaultAuthorizationProvider() {
          @Override
          protected AuthorizationEntity[] createOrUpdateAuthorizations(
              Task task, String group, String user) {
            return new AuthorizationEntity[0];
          }
        });
  }
}
