package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.FeedFile.Recording;
import dev.trimtab.connectors.tables.FeedKind;
import java.util.Map;

/** All that a site's feeds hold. One that the site file does not name has no entry. */
public record RecordedFeeds(Map<FeedKind, Recording> byKind) {
  public Feeds feeds() {
    return new Feeds(series(FeedKind.SOLAR), series(FeedKind.PRICE), series(FeedKind.CARBON));
  }

  private Series series(FeedKind kind) {
    Recording recording = byKind.get(kind);
    return recording == null ? Feeds.MISSING : recording.series();
  }
}
