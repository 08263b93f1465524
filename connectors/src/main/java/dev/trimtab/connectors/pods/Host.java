package dev.trimtab.connectors.pods;

import java.util.Optional;

/**
 * One node.
 *
 * @param whyClosed why it takes no new pods, as a sentence; a cordon is one such reason
 * @param leaving whether an autoscaler is removing it, in which case its cordon is left alone too
 */
public record Host(String name, boolean cordoned, Optional<String> whyClosed, boolean leaving) {}
