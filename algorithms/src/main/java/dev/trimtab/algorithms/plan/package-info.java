/** What every planner proposes, and the limits that hold it back. */
package dev.trimtab.algorithms.plan;
