package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.delegates.engine.api.ConnectorsApi;
import dev.trimtab.delegates.engine.api.PlanIdsApi;
import jakarta.servlet.Filter;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The health of connectors, and metrics. */
@Configuration(proxyBeanMethods = false)
@Import({ConnectorsApi.class, PlanIdsApi.class, Metrics.class})
public class MonitoringConfiguration {
  @Bean
  Prober trimtabProber(List<ProbeSource> sources) {
    return new Prober(sources);
  }

  /** Starts the probes too, so that the first scrape has their outcomes. */
  @Bean
  ApplicationListener<ApplicationStartedEvent> trimtabFirstMetrics(Metrics metrics) {
    return started -> metrics.refresh();
  }

  /** Metrics are read when someone who is logged in asks for them, and cost nothing otherwise. */
  @Bean
  FilterRegistrationBean<Filter> trimtabFreshMetrics(ObjectProvider<Metrics> metrics) {
    FilterRegistrationBean<Filter> filter =
        new FilterRegistrationBean<>(
            (request, response, chain) -> {
              metrics.getObject().refresh();
              chain.doFilter(request, response);
            });
    filter.addUrlPatterns("/actuator/prometheus", "/actuator/metrics/*");
    return filter;
  }
}
