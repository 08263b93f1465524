/** Chooses the CPU and memory requests of containers from what they used. */
package dev.trimtab.algorithms.rightsizing;
