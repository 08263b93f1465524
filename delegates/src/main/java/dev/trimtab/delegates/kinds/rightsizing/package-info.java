/** Right-sizing as a kind of plan: what it observes, rechecks and does. */
package dev.trimtab.delegates.kinds.rightsizing;
