package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;

/**
 * Something that was done to a container.
 *
 * @param time in epoch seconds
 * @param requests the container's requests afterwards
 */
record Event(Kind kind, long time, String container, Resources requests) {
  enum Kind {
    WRITE,
    OUTSIDE_EDIT,
    OOM_KILL
  }
}
