/** The kinds of plan that decide where pods run: deploying them, and moving them. */
package dev.trimtab.delegates.kinds.placement;
