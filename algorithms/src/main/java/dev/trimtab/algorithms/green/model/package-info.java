/** A site with sun and a battery, and an epoch as its planners see it. */
package dev.trimtab.algorithms.green.model;
