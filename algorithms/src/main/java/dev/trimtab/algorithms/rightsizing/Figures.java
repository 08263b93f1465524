package dev.trimtab.algorithms.rightsizing;

import java.util.OptionalDouble;

/**
 * How well requests fitted the usage. Each workload is scored from its third day on, and a request
 * under the VPA's floors counts as those floors, so that a lower floor alone wins nothing.
 *
 * @param days the replica-days scored; if zero, so is every other figure
 * @param idleCpu CPU requested but not used, as a share of the CPU used
 * @param unmetCpu CPU used above the request, as a share of the CPU used
 * @param timeShortOfCpu the share of samples above the CPU request
 * @param idleMemory memory requested but not used, as a share of the memory used
 * @param overrunDays the share of days on which memory passed its request
 * @param changesADay changes of request for one workload
 * @param monthlyCost what the requests cost in a month, modelled; empty without prices
 */
public record Figures(
    double days,
    double idleCpu,
    double unmetCpu,
    double timeShortOfCpu,
    double idleMemory,
    double overrunDays,
    double changesADay,
    OptionalDouble monthlyCost) {}
