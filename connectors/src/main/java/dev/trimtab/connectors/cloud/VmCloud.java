package dev.trimtab.connectors.cloud;

import dev.trimtab.algorithms.power.model.Inventory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and changes where VMs run. Every call returns soon, and any may throw a {@code
 * ClusterUnavailableException}, after which a write may or may not have happened. A write that the
 * cloud turns down throws {@link CloudRefusal}.
 */
public interface VmCloud {
  /** How long a write may be on its way: twice the minute after which Nova and proxies give up. */
  Duration IN_FLIGHT = Duration.ofMinutes(2);

  Inventory survey();

  /** Empty if there is no such VM. */
  Optional<Server> server(String id);

  /** Empty if there is no such host. */
  Optional<HostService> service(String host);

  /** Closes a host to new VMs. */
  void disable(String host, String reason);

  void enable(String host);

  /** Asks for a live migration. Whether it can be done shows later, in {@link #migrations}. */
  void migrate(String vmId, String host);

  /** A VM's live migrations, the newest first. */
  List<Migration> migrations(String vmId);

  /** Asks to stop a migration. It may complete all the same. */
  void abort(String vmId, long migrationId);

  /**
   * Looks up all that a template names, and its project's quota. It writes nothing.
   *
   * @throws CloudRefusal if something that it names is missing or ambiguous
   */
  Blueprint resolve(VmTemplate template);

  /** The names of all VMs in the template's project, also of those that are on no host. */
  Set<String> vmNames(VmTemplate template);

  /**
   * Asks for a VM on this host, marked with the key. The caller looks for the key first.
   *
   * @param template as {@link #resolve} gave it
   */
  void create(VmTemplate template, String name, String host, String key);

  /** The VMs that bear this key, the oldest first. */
  List<Server> created(VmTemplate template, String key);

  /** Asks to delete a VM. One that is gone already is no error. */
  void delete(String vmId);
}
