package dev.trimtab.connectors.store;

import java.util.Locale;

/** Where an action stands. */
public enum ActionState {
  PENDING,
  EXCLUDED,
  APPLYING,
  APPLIED,
  VERIFIED,
  SKIPPED,
  FAILED,
  UNDONE;

  public boolean isInPlace() {
    return this == APPLIED || this == VERIFIED;
  }

  public boolean isOpen() {
    return this == PENDING || this == APPLYING || this == APPLIED;
  }

  /** The public name, such as {@code undone}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
