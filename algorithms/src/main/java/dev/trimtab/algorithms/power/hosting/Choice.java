package dev.trimtab.algorithms.power.hosting;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The host for one VM, or why there is none. */
public sealed interface Choice {
  /** One sentence for the approver. */
  String why();

  /**
   * The VM has a host.
   *
   * @param wattsOn what it is expected to add
   * @param wattsAfter what the host is then expected to draw, with the VMs chosen before it
   */
  record Found(String host, double wattsOn, double wattsAfter, String why) implements Choice {}

  /**
   * No host can take it.
   *
   * @param obstacles how many hosts each rules out, by words such as "has too little memory left"
   */
  record NoHost(Map<String, Integer> obstacles) implements Choice {
    public NoHost {
      obstacles = Collections.unmodifiableMap(new TreeMap<>(obstacles));
    }

    @Override
    public String why() {
      return obstacles.isEmpty()
          ? "There is no host that could take it."
          : obstacles.entrySet().stream()
              .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
              .map(each -> hosts(each.getValue()) + " " + each.getKey())
              .collect(Collectors.joining("; ", "No host fits: ", "."));
    }

    private static String hosts(int count) {
      return count == 1 ? "1 host" : "each of " + count + " hosts";
    }
  }
}
