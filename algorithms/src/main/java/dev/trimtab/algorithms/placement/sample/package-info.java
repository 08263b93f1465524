/** Generated clusters, for the demo, samples, benchmarks and tests. */
package dev.trimtab.algorithms.placement.sample;
