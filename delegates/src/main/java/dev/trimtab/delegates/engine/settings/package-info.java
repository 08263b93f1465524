/** Everything under {@code trimtab} in application.yml. */
package dev.trimtab.delegates.engine.settings;
