package dev.trimtab.connectors.batch;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A template, filled in.
 *
 * @param key letters, digits and dashes; the same for every try of one job
 * @param command the program and its arguments, each of which must reach it as one word, unchanged
 * @param queue a partition or queue; empty for the default
 * @param node where it must run, if the system takes such a wish
 */
public record Submission(
    String key,
    String type,
    List<String> command,
    int processors,
    long mebibytes,
    Duration timeLimit,
    Optional<String> queue,
    Optional<String> node) {}
