package dev.trimtab.connectors.energy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DataNodesTest {
  private static final List<String> NODES = List.of("node0", "node1", "db-1");

  @Test
  void theOthersMaySleep() {
    assertThat(new DataNodes(List.of("node0", "db-*")).maySleep(NODES)).containsExactly("node1");
  }

  @Test
  void aMisspeltNameKeepsEveryNodeAwake() {
    assertThat(new DataNodes(List.of("node-0", "db-*")).maySleep(NODES)).isEmpty();
  }
}
