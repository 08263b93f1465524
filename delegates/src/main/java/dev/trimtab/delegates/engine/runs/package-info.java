/** Runs as a whole: their state, their cancelling, and the background work around them. */
package dev.trimtab.delegates.engine.runs;
