/** The local search that places, rebalances and solves the ROADEF challenge's instances. */
package dev.trimtab.algorithms.placement.search;
