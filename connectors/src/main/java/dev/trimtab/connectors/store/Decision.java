package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Who approved which actions of a plan. A rejection approves none.
 *
 * @param digest of the approved actions, so that the approval fits nothing else
 */
public record Decision(
    String planId,
    String approver,
    List<Integer> approved,
    String digest,
    Optional<String> comment,
    Instant decidedAt) {}
