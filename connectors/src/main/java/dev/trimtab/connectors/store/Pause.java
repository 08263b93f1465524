package dev.trimtab.connectors.store;

import java.time.Instant;

/** The switch that stops all applying, and who last moved it. */
public record Pause(Mode mode, String actor, String reason, Instant changedAt) {
  /** A tripped pause still lets failed changes be undone; a manual one stops that too. */
  public enum Mode {
    OFF,
    TRIPPED,
    MANUAL
  }

  public boolean isOn() {
    return mode != Mode.OFF;
  }
}
