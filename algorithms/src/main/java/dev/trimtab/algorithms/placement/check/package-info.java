/**
 * Rules and costs worked out plainly from the model. Nothing here uses the search or its terms, so
 * a fault there cannot hide itself.
 */
package dev.trimtab.algorithms.placement.check;
