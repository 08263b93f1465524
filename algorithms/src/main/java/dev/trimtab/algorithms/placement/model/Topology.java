package dev.trimtab.algorithms.placement.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A division of the hosts into domains, such as zones.
 *
 * @param name of one domain, such as "zone"
 * @param domainOf by host; {@link #NONE} for a host outside every domain, where no rule on this
 *     topology counts anything
 */
@SuppressWarnings("ArrayRecordComponent")
public record Topology(String name, List<String> domainNames, int[] domainOf) {
  public static final int NONE = -1;

  /** Each host is a domain of its own. */
  public static Topology of(Hosts hosts) {
    return new Topology("host", hosts.names(), IntStream.range(0, hosts.count()).toArray());
  }

  /** Domains that have only numbers for names. */
  public static Topology numbered(String name, int[] domainOf) {
    int last = Arrays.stream(domainOf).max().orElse(NONE);
    return new Topology(
        name, IntStream.rangeClosed(0, last).mapToObj(String::valueOf).toList(), domainOf);
  }

  public int domains() {
    return domainNames.size();
  }
}
