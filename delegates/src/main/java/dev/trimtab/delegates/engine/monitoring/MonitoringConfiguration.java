package dev.trimtab.delegates.engine.monitoring;

import org.springframework.context.annotation.Configuration;

/** The health of connectors, and metrics. */
@Configuration(proxyBeanMethods = false)
public class MonitoringConfiguration {}
