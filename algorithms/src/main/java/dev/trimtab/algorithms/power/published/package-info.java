/** The methods to compare with: ECPRF, Nova's filter scheduler, and reacting to each hot spot. */
package dev.trimtab.algorithms.power.published;
