package dev.trimtab.connectors.energy;

import dev.trimtab.connectors.tables.FeedFile.Recording;
import java.time.Instant;

/** Where one feed's table comes from. */
interface FeedSource {
  /** Throws {@code BadInputException} or {@code ClusterUnavailableException}. */
  Recording load(Instant from, Instant to);

  /** Stays equal for as long as there is no need to load again. */
  String edition(Instant now);
}
