package dev.trimtab.connectors.probes;

import java.util.List;

/** Has connectors to try. The server and {@code trimtab check} ask every bean of this type once. */
@FunctionalInterface
public interface ProbeSource {
  List<Probe> probes();
}
