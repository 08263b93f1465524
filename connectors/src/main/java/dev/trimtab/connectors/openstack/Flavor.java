package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.trimtab.algorithms.power.model.Size;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A flavour, by itself or as a server's copy of it, which has no id.
 *
 * @param ram in MiB
 * @param disk in GiB, as is {@code ephemeral}
 * @param swap in MiB; an empty text for none
 */
record Flavor(
    String id,
    String name,
    int vcpus,
    long ram,
    long disk,
    @JsonAlias("OS-FLV-EXT-DATA:ephemeral") long ephemeral,
    String swap,
    Map<String, String> extraSpecs) {
  static final double MIB = 1 << 20;
  static final double GIB = 1 << 30;

  private static final Pattern RESOURCE =
      Pattern.compile("resources[\\w-]*:(?!VCPU$|MEMORY_MB$|DISK_GB$)(\\w+)");

  /** As Nova books it in Placement: a root disk on a volume takes none of the host's. */
  Size size(boolean bootsFromVolume) {
    double swapGib = swap.matches("\\d+") ? Math.ceil(Double.parseDouble(swap) / 1024) : 0;
    return new Size(vcpus, ram * MIB, ((bootsFromVolume ? 0 : disk) + ephemeral + swapGib) * GIB);
  }

  /** What it takes from Placement beside shared CPUs, memory and disk, such as VGPU. */
  Map<String, Integer> specialResources() {
    Map<String, Integer> amounts = new TreeMap<>();
    extraSpecs.forEach(
        (key, amount) -> {
          Matcher resource = RESOURCE.matcher(key);
          if (resource.matches() && amount.matches("[1-9]\\d{0,8}")) {
            amounts.merge(resource.group(1), Integer.valueOf(amount), Integer::sum);
          }
        });
    if (Set.of("dedicated", "mixed").contains(extraSpecs.getOrDefault("hw:cpu_policy", ""))) {
      amounts.put("PCPU", vcpus);
    }
    return amounts;
  }

  Optional<String> whyFixed() {
    if (extraSpecs.containsKey("pci_passthrough:alias")
        || extraSpecs.containsKey("accel:device_profile")) {
      return Optional.of("It has a PCI device of its host, so it cannot migrate live.");
    }
    if (extraSpecs.containsKey("hw:tpm_version")
        || extraSpecs.containsKey("hw:pmem")
        || extraSpecs.getOrDefault("hw:mem_encryption", "").equalsIgnoreCase("true")) {
      return Optional.of(
          "It has a virtual TPM, or encrypted or persistent memory, so it cannot migrate live.");
    }
    return specialResources().keySet().stream()
        .findFirst()
        .map(
            resource ->
                switch (resource) {
                  case "VGPU" -> "It has a virtual GPU, so it cannot migrate live.";
                  case "PCPU" -> "It has dedicated CPUs, for which Trimtab does not plan.";
                  default ->
                      "It takes the resource %s, for which Trimtab does not plan."
                          .formatted(resource);
                });
  }
}
