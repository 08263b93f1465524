/** The Java delegates. Each reads ids, calls the loop, and writes ids. */
package dev.trimtab.delegates.engine.steps;
