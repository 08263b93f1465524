package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import java.util.Random;
import java.util.stream.IntStream;

/** Every host that admits a container is as likely as any other. */
final class Lottery implements Chooser {
  private final Site site;
  private final Random random;
  private final int[] hosts;

  Lottery(Site site, long seed) {
    this.site = site;
    random = new Random(seed);
    hosts = IntStream.range(0, site.hosts()).toArray();
  }

  @Override
  public int choose(int container) {
    for (int left = hosts.length; left > 0; left--) {
      int drawn = random.nextInt(left);
      int host = hosts[drawn];
      if (site.admits(container, host)) {
        return host;
      }
      hosts[drawn] = hosts[left - 1];
      hosts[left - 1] = host;
    }
    return NOWHERE;
  }
}
