package dev.trimtab.delegates.engine.security;

import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.loop.planning.Reverting;
import dev.trimtab.delegates.models.Training;
import dev.trimtab.delegates.observations.Preprocessing;
import java.util.List;
import java.util.stream.Stream;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.impl.cfg.ProcessEnginePlugin;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The server's logins and roles. An application that embeds the plugin brings its own. */
@Configuration(proxyBeanMethods = false)
public class SecurityConfiguration {
  @Bean
  static ProcessEnginePlugin trimtabTokenGuard() {
    return new TokenGuard();
  }

  @Bean
  static ProcessEnginePlugin trimtabLentRights() {
    return new LentRights();
  }

  @Bean
  static ProcessEnginePlugin trimtabNoImplicitGrants() {
    return new NoImplicitGrants();
  }

  /** Runs before the port opens, or the web apps would offer anyone to make the first admin. */
  @Bean
  FirstLogins trimtabFirstLogins(
      ProcessEngine engine,
      Grants grants,
      Loops loops,
      TrimtabSettings settings,
      PlatformTransactionManager transactions) {
    FirstLogins logins = new FirstLogins(engine.getIdentityService(), settings.dataFolder());
    List<String> startable =
        Stream.concat(
                loops.joining().kinds().stream().filter(PlanKind::takesCallers).map(PlanKind::name),
                Stream.of(
                    Reverting.PROCESS,
                    StandingRequest.PROCESS,
                    Training.PROCESS,
                    Preprocessing.PROCESS))
            .toList();
    new TransactionTemplate(transactions)
        .executeWithoutResult(
            transaction ->
                loops
                    .joining()
                    .store()
                    .run(
                        () -> {
                          loops.joining().store().take(Store.Turn.PROPOSE);
                          logins.createIfMissing();
                          grants.toRoles(startable);
                        }));
    return logins;
  }

  @Bean
  FilterRegistrationBean<LoginFilter> trimtabLoginFilter(ProcessEngine engine, Callers callers) {
    FilterRegistrationBean<LoginFilter> filter =
        new FilterRegistrationBean<>(new LoginFilter(engine, callers));
    filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
    return filter;
  }

  @Bean
  FilterRegistrationBean<NonceFilter> trimtabNonceFilter() {
    FilterRegistrationBean<NonceFilter> filter = new FilterRegistrationBean<>(new NonceFilter());
    filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 11);
    return filter;
  }
}
