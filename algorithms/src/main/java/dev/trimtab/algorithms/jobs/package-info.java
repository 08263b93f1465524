/** Batch jobs, their run times, and the simulator that replays them. Times are in seconds. */
package dev.trimtab.algorithms.jobs;
