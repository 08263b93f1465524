/** What the models that learn from examples have in common: scaled pasts, and what followed. */
package dev.trimtab.algorithms.forecast.features;
