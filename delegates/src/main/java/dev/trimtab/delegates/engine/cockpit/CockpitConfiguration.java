package dev.trimtab.delegates.engine.cockpit;

import org.springframework.context.annotation.Configuration;

/** The pages that Trimtab adds to Cockpit. */
@Configuration(proxyBeanMethods = false)
public class CockpitConfiguration {}
