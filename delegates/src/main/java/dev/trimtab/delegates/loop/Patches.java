package dev.trimtab.delegates.loop;

import java.util.List;
import java.util.Map;

/**
 * Changes as files that another tool applies.
 *
 * @param files their text by their relative path
 * @param leftOut the targets whose names allow no patch
 */
public record Patches(Map<String, String> files, List<String> leftOut) {}
