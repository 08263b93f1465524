/** Places new containers, rebalances running ones and drains hosts. Every result is checked. */
package dev.trimtab.algorithms.placement;
