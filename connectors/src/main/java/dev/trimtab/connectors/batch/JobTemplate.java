package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.jobs.Scaling;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * A type of job that callers may ask for.
 *
 * @param command words in which {size}, {processors} and each {parameter} are filled in
 * @param secondsPerUnit the prior until a job of this type has ended
 * @param deferrable whether an approved epoch may make it wait
 * @param maxUrgency the highest that a caller may give
 */
public record JobTemplate(
    String name,
    List<String> command,
    Map<String, Parameter> parameters,
    int processors,
    long mebibytes,
    Duration timeLimit,
    Optional<String> queue,
    OptionalDouble secondsPerUnit,
    double maxSize,
    double maxUrgency,
    boolean deferrable,
    Optional<Scaling> scaling) {

  /** A value must match the whole pattern. With no {@code fallback}, it is required. */
  public record Parameter(Pattern pattern, Optional<String> fallback) {}
}
