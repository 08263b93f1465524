/** The model {@code auto}: many simple forecasts, weighed by what has worked on such a series. */
package dev.trimtab.algorithms.forecast.blend;
