package dev.trimtab.connectors.pods;

import java.util.List;

/**
 * Creates one workload of a manifest, with its pods on chosen hosts.
 *
 * @param mark stays on the workload and says who created it; it is fit for a label's value
 * @param manifest text that has been vetted
 * @param hosts one for each replica, in the order of the survey's pods
 */
public record Launch(String mark, Workload workload, String manifest, List<String> hosts) {
  /** Whether the hosts are heeded. For other kinds of workload, the scheduler picks them. */
  public static boolean steers(Workload workload) {
    return workload.kind().equals("Deployment");
  }
}
