package dev.trimtab.connectors.energy;

import java.util.Collection;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** The nodes that never sleep, as names or as patterns with * and ?. */
public record DataNodes(List<String> names) {
  public boolean include(String node) {
    return names.stream().anyMatch(name -> FilenameUtils.wildcardMatch(node, name));
  }

  /** None may while a name fits no node, as it was probably meant for one of them. */
  public List<String> maySleep(Collection<String> nodes) {
    return missingFrom(nodes).isEmpty()
        ? nodes.stream().filter(node -> !include(node)).toList()
        : List.of();
  }

  /** The names that fit none of these nodes, and so protect nothing. */
  public List<String> missingFrom(Collection<String> nodes) {
    return names.stream()
        .filter(name -> nodes.stream().noneMatch(node -> FilenameUtils.wildcardMatch(node, name)))
        .toList();
  }
}
