package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trimtab.algorithms.rightsizing.Advice;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Advice as one Kustomize component for each namespace. Advice that changes nothing is kept too: it
 * may be an earlier patch that holds those requests in place.
 */
final class Patches {
  private static final String MARK = "# Written by trimtab rightsize";
  private static final String LABEL = "[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?";

  /** Only Kubernetes' own names pass, and those are safe in YAML and as names of folders. */
  private static final Pattern SERIES =
      Pattern.compile("(" + LABEL + ")/([a-z0-9][-.a-z0-9]{0,252})/(" + LABEL + ")");

  record Component(String mark, String namespace, List<Patch> patches) {}

  record Patch(String workload, String container, String cpu, String memory) {
    /** Kustomize takes a target's name for a regular expression. */
    String workloadPattern() {
      return workload.replace(".", "[.]");
    }
  }

  private Patches() {}

  /** Drafts the components, and returns the series whose names allow no patch. */
  static List<String> draft(List<Advice> advice, Path folder, Outputs outputs) {
    Map<String, List<Patch>> byNamespace = new TreeMap<>();
    List<String> unnamed = new ArrayList<>();
    for (Advice one : advice.stream().sorted(Comparator.comparing(Advice::workload)).toList()) {
      Matcher name = SERIES.matcher(one.workload());
      if (name.matches()) {
        Resources advised = one.advised();
        byNamespace
            .computeIfAbsent(name.group(1), unused -> new ArrayList<>())
            .add(new Patch(name.group(2), name.group(3), advised.cpuText(), exactMemory(advised)));
      } else {
        unnamed.add(one.workload());
      }
    }
    if (byNamespace.isEmpty() && !unnamed.isEmpty()) {
      throw new BadInputException(
          "--patch needs series named namespace/workload/container, not like \"%s\"."
              .formatted(Terminal.printable(unnamed.get(0))));
    }
    byNamespace.forEach(
        (namespace, patches) -> {
          Path file = folder.resolve(namespace).resolve("kustomization.yaml");
          outputs.claim(file);
          requireOurs(file);
          var component = new Component(MARK, namespace, patches);
          outputs.draft(file, out -> Templates.fill("kustomization.yaml", component, out));
        });
    return unnamed;
  }

  private static String exactMemory(Resources requests) {
    long bytes = requests.memoryBytes();
    return bytes % Resources.MIB == 0 ? bytes / Resources.MIB + "Mi" : Long.toString(bytes);
  }

  private static void requireOurs(Path file) {
    try {
      if (Files.exists(file) && !Files.readString(file, ISO_8859_1).startsWith(MARK)) {
        throw new BadInputException(file, "Trimtab did not write it. Give --patch another folder.");
      }
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }
}
