/** The pages that Trimtab adds to Cockpit. */
package dev.trimtab.delegates.engine.cockpit;
