package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.delegates.engine.api.ConnectorsApi;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The health of connectors, and metrics. */
@Configuration(proxyBeanMethods = false)
@Import(ConnectorsApi.class)
public class MonitoringConfiguration {
  @Bean
  Prober trimtabProber(List<ProbeSource> sources) {
    return new Prober(sources);
  }
}
