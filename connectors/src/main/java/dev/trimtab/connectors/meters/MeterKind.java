package dev.trimtab.connectors.meters;

/** Where a host's watts come from. */
public enum MeterKind {
  IPMI,
  REDFISH,
  PROMETHEUS,
  /** The host is known to have no meter, and the probe does not count that as a fault. */
  NONE
}
