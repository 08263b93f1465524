package dev.trimtab.connectors.usage;

import dev.trimtab.algorithms.rightsizing.Usage;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What containers have used. */
@FunctionalInterface
public interface UsageSource {
  /**
   * One usage for each replica, from {@code from} up to but not including {@code to}, and never
   * from the future. Unknown names are left out.
   */
  Map<String, List<Usage>> history(Collection<String> containers, Instant from, Instant to);
}
