package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.WorkLog;

/**
 * The files that a workload works on. It takes none up before its requests have room for it.
 *
 * @param running what was in hand, at the times of the usage samples
 * @param waiting every unfinished file, each entry holding until the next
 */
public record WorkQueue(WorkLog running, WorkLog waiting) {}
