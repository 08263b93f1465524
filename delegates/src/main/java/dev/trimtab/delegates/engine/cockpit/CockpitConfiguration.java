package dev.trimtab.delegates.engine.cockpit;

import dev.trimtab.delegates.engine.api.IncidentsApi;
import dev.trimtab.delegates.engine.api.OutcomesApi;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The pages that Trimtab adds to Cockpit. */
@Configuration(proxyBeanMethods = false)
@Import({OutcomesApi.class, IncidentsApi.class})
public class CockpitConfiguration {}
