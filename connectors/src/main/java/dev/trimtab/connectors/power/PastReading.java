package dev.trimtab.connectors.power;

import java.time.Instant;
import java.util.OptionalDouble;

/**
 * What a host drew at some time.
 *
 * @param cores what its VMs used then, if that is known
 */
public record PastReading(
    String host, Instant time, PowerReading.Known reading, OptionalDouble cores) {}
