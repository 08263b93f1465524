package dev.trimtab.connectors.pods;

import java.util.Optional;

/**
 * Replaces one replica by one on another host. A workload has one move under way at most.
 *
 * @param key the same across retries and restarts, and for no other move
 * @param uid of the pod to replace. If empty, as for a move back, it is the workload's newest pod
 *     on {@code from} when the move starts.
 * @param steered false where the scheduler picks the host, so that any other than {@code from} will
 *     do
 */
public record Move(
    String key, Workload workload, Optional<String> uid, String from, String to, boolean steered) {}
