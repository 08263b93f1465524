/** Read-only looks at whether each connector works. */
package dev.trimtab.connectors.probes;
