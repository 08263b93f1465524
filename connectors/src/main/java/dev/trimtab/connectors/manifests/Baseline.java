package dev.trimtab.connectors.manifests;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Refuses the ways out of a pod that Kubernetes' baseline Pod Security Standard bars. */
final class Baseline {
  private static final Set<String> CAPABILITIES =
      words(
          "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID"
              + " SETPCAP SETUID SYS_CHROOT");
  private static final Set<String> SELINUX_TYPES =
      words("container_t container_init_t container_kvm_t container_engine_t");
  private static final Set<String> SYSCTLS =
      words(
          """
          kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_unprivileged_port_start
          net.ipv4.tcp_syncookies net.ipv4.ping_group_range net.ipv4.ip_local_reserved_ports
          net.ipv4.tcp_keepalive_time net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl
          net.ipv4.tcp_keepalive_probes net.ipv4.tcp_rmem net.ipv4.tcp_wmem\
          """);
  private static final Set<String> PROFILES = words("RuntimeDefault Localhost");

  private Baseline() {}

  static void check(Part template) {
    Part pod = template.at("spec");
    for (String field : List.of("hostNetwork", "hostPID", "hostIPC")) {
      allowOnly(pod.at(field), "false"::equals, "shares a namespace of the node");
    }
    for (Part volume : pod.at("volumes").children().toList()) {
      allowOnly(volume.at("hostPath"), any -> false, "mounts a path of the node");
      // Not in the standard, but the kubelet runs git, and the repository's hooks, as root.
      allowOnly(volume.at("gitRepo"), any -> false, "runs git on the node");
    }
    template
        .at("metadata", "annotations")
        .children()
        .filter(annotation -> annotation.key().matches(".*(apparmor|seccomp)\\.security\\..*"))
        .forEach(
            annotation ->
                allowOnly(
                    annotation,
                    profile -> profile.matches("|runtime/default|docker/default|localhost/.*"),
                    "lifts the pod's confinement"));
    checkContext(pod.at("securityContext"));
    PodParts.containers(pod).forEach(Baseline::checkContainer);
  }

  private static void checkContainer(Part container) {
    checkContext(container.at("securityContext"));
    container
        .at("ports")
        .children()
        .forEach(port -> allowOnly(port.at("hostPort"), "0"::equals, "opens a port of the node"));
    PodParts.handlers(container)
        .flatMap(handler -> Stream.of(handler.at("httpGet"), handler.at("tcpSocket")))
        .forEach(call -> allowOnly(call.at("host"), ""::equals, "has the node call another host"));
  }

  private static void checkContext(Part context) {
    allowOnly(context.at("privileged"), "false"::equals, "makes a container privileged");
    allowOnly(context.at("windowsOptions", "hostProcess"), "false"::equals, "runs on the node");
    allowOnly(context.at("procMount"), "Default"::equals, "unmasks /proc");
    for (String profile : List.of("seccompProfile", "appArmorProfile")) {
      allowOnly(context.at(profile, "type"), PROFILES::contains, "lifts the pod's confinement");
    }
    Part seLinux = context.at("seLinuxOptions");
    allowOnly(
        seLinux.at("type"),
        type -> type.isEmpty() || SELINUX_TYPES.contains(type),
        "is not a container's SELinux type");
    allowOnly(seLinux.at("user"), ""::equals, "sets an SELinux user");
    allowOnly(seLinux.at("role"), ""::equals, "sets an SELinux role");
    context
        .at("capabilities", "add")
        .children()
        .forEach(one -> allowOnly(one, CAPABILITIES::contains, "is not a default capability"));
    context
        .at("sysctls")
        .children()
        .forEach(one -> allowOnly(one.at("name"), SYSCTLS::contains, "is not a safe sysctl"));
  }

  private static void allowOnly(Part part, Predicate<String> harmless, String harm) {
    if (part.exists() && !harmless.test(part.text())) {
      throw part.fault(
          "%s, which Trimtab does not deploy. Remove it, or have an administrator deploy this.",
          harm);
    }
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+", -1));
  }
}
