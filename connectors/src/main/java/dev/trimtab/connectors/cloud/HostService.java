package dev.trimtab.connectors.cloud;

import dev.trimtab.algorithms.power.model.Host;
import java.util.Optional;

/** Whether a host takes VMs, and the reason that was given when it was disabled. */
public record HostService(Host.Status status, Optional<String> disabledReason) {}
