package dev.trimtab.algorithms.jobs;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Recorded jobs, in their order of arrival.
 *
 * @param processors the size of the machine that ran them
 * @param zero what the jobs' times count from
 */
public record JobLog(List<Finished> jobs, OptionalInt processors, Optional<Instant> zero) {}
