/** The health of connectors, and metrics. */
package dev.trimtab.delegates.engine.monitoring;
