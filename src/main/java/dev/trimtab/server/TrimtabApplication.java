package dev.trimtab.server;

import dev.trimtab.delegates.engine.security.SecurityConfiguration;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** Camunda with the plugin, behind Trimtab's logins. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import(SecurityConfiguration.class)
public class TrimtabApplication {}
