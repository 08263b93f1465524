/** What every method needs to give jobs their starts: windows, free processors, and deadlines. */
package dev.trimtab.algorithms.green.booking;
