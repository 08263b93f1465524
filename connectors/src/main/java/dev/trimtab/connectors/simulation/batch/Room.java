package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.batch.BatchNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What each node has left. */
final class Room {
  private static final int PROCESSORS = SolarSite.SITE.servers().processorsEach();
  private static final Loads UNMEASURED =
      new Loads(Loads.UNKNOWN, Loads.UNKNOWN, Loads.UNKNOWN, Loads.UNKNOWN);

  private final Map<String, Integer> processors = new HashMap<>();
  private final Map<String, Long> mebibytes = new HashMap<>();

  void take(Work job, Map<String, Integer> shares) {
    shares.forEach(
        (node, share) -> {
          processors.merge(node, share, Integer::sum);
          mebibytes.merge(node, share * job.mebibytesEach(), Long::sum);
        });
  }

  int busy() {
    return processors.values().stream().mapToInt(Integer::intValue).sum();
  }

  boolean isIdle(String node) {
    return !processors.containsKey(node);
  }

  /** The processors that the job would get on each node, filling them in the order given. */
  Optional<Map<String, Integer>> find(Work job, Collection<Blade> nodes) {
    Map<String, Integer> shares = new HashMap<>();
    int missing = job.processors();
    for (Blade blade : nodes) {
      String node = blade.name();
      long byMemory = freeMebibytes(node) / Math.max(1, job.mebibytesEach());
      int share = (int) Math.min(missing, Math.min(freeProcessors(node), byMemory));
      if (share > 0 && job.wantedNode().orElse(node).equals(node)) {
        shares.put(node, share);
        missing -= share;
      }
    }
    return missing == 0 ? Optional.of(shares) : Optional.empty();
  }

  BatchNode describe(Blade blade, long now) {
    String name = blade.name();
    BatchNode.State state = blade.state(now);
    double cpu = 1 - (double) freeProcessors(name) / PROCESSORS;
    double memory = 1 - (double) freeMebibytes(name) / SolarSite.NODE_MEBIBYTES;
    Loads loads =
        state == BatchNode.State.AWAKE
            ? blade.loads().orElse(new Loads(cpu, memory, cpu / 4, cpu / 8))
            : UNMEASURED;
    return new BatchNode(
        new Node(
            name,
            PROCESSORS,
            freeProcessors(name),
            SolarSite.NODE_MEBIBYTES,
            freeMebibytes(name),
            loads),
        state,
        Set.of());
  }

  private int freeProcessors(String node) {
    return PROCESSORS - processors.getOrDefault(node, 0);
  }

  private long freeMebibytes(String node) {
    return SolarSite.NODE_MEBIBYTES - mebibytes.getOrDefault(node, 0L);
  }
}
