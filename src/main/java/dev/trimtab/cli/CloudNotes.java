package dev.trimtab.cli;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.trace.CloudTrace;
import dev.trimtab.connectors.tables.CloudFiles;
import java.util.List;
import java.util.stream.Stream;

/** What people should know of a cloud's files before they trust the figures. */
record CloudNotes(CloudFiles files) {
  private static final int MOST_NAMES = 3;

  /** Such as "14 VMs on 2 hosts". */
  String size() {
    var inventory = files.trace().inventory();
    return Words.counted(inventory.vms().size(), "VM")
        + " on "
        + Words.counted(inventory.hosts().size(), "host");
  }

  List<String> forPlan() {
    CloudTrace trace = files.trace();
    return Stream.concat(
            Stream.concat(
                note("No usage, so estimated from the flavour", "VM", trace.unmeasured()),
                note("No reading in the last hour, so counted as idle", "VM", trace.silent())),
            common())
        .toList();
  }

  List<String> forReplay() {
    return Stream.concat(
            note("No usage, so idle throughout the replay", "VM", files.trace().unmeasured()),
            common())
        .toList();
  }

  private Stream<String> common() {
    List<String> overfull =
        files.trace().inventory().hosts().stream()
            .filter(CloudNotes::isOverfull)
            .map(Host::name)
            .toList();
    return Stream.concat(
        note("Usage of no listed VM, so left out", "name", files.strays()),
        note("Overfull at the start, so no target until there is room", "host", overfull));
  }

  private static boolean isOverfull(Host host) {
    Size free = host.capacity().minus(host.allocated());
    return free.vcpus() < 0 || free.memoryBytes() < 0;
  }

  private static Stream<String> note(String lead, String noun, List<String> names) {
    if (names.isEmpty()) {
      return Stream.empty();
    }
    String first = String.join(", ", names.stream().limit(MOST_NAMES).toList());
    return Stream.of(
        names.size() <= MOST_NAMES
            ? "%s: %s.".formatted(lead, first)
            : "%s: %s, such as %s.".formatted(lead, Words.counted(names.size(), noun), first));
  }
}
