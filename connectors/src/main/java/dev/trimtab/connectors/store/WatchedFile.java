package dev.trimtab.connectors.store;

/**
 * One state of a file.
 *
 * @param path begins with the name of a configured folder, so it is the same on every node
 */
public record WatchedFile(String path, long bytes, long modifiedMs) {}
