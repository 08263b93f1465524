/** What every way of migrating is given, and gives back. */
package dev.trimtab.algorithms.power.moves;
