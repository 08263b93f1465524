/** Sun, prices, carbon and jobs to come, forecast from the past alone. */
package dev.trimtab.algorithms.green.forecast;
