package dev.trimtab.connectors.prometheus;

import static dev.trimtab.connectors.power.Given.text;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * Where Prometheus has each VM's load.
 *
 * @param enabled false to estimate it from flavours, though the cluster has a Prometheus
 * @param query gives the cores in use; without it, from the libvirt exporter
 * @param label the one that holds the VM's id in the cloud
 */
public record VmLoadQuery(Boolean enabled, @Nullable String query, String label) {
  public static final VmLoadQuery DEFAULT = new VmLoadQuery(null, null, null);

  /**
   * The exporters put the counter under libvirt's name for the domain, and Nova's id in a second
   * metric: inovex's in openstack_info, and Tinkoff's and its forks' in info_meta. During a
   * migration two hosts run the domain, hence the highest and not the sum.
   */
  private static final String LIBVIRT =
      """
      max by (%1$s) (rate(%2$s[5m]) * on (instance, domain) group_left (%1$s) \
      max by (instance, domain, %1$s) (\
      label_replace(max_over_time(%3$s[5m]), "%1$s", "$1", "instance_id", "(.+)") or \
      label_replace(max_over_time(%4$s[5m]), "%1$s", "$1", "uuid", "(.+)")))\
      """;

  public VmLoadQuery(@Nullable Boolean enabled, @Nullable String query, @Nullable String label) {
    this.enabled = requireNonNullElse(enabled, true);
    this.query = text(query);
    this.label = Selector.checked(requireNonNullElse(text(label), "instance_id"));
  }

  String promQl(PrometheusClient client) {
    return query != null
        ? query
        : LIBVIRT.formatted(
            label,
            client.metric("libvirt_domain_info_cpu_time_seconds_total"),
            client.metric("libvirt_domain_openstack_info").isNot("instance_id", ""),
            client.metric("libvirt_domain_info_meta").isNot("uuid", ""));
  }
}
