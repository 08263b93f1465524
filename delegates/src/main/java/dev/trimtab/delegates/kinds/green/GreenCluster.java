package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.energy.GreenSite;
import dev.trimtab.connectors.store.Helm;
import dev.trimtab.connectors.store.Sightings;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.ChangeWindow;
import dev.trimtab.delegates.loop.Refusal;
import java.util.List;

/** A batch cluster with its energy, and what is stored of it. Times are in epoch seconds. */
record GreenCluster(BatchSite batch, GreenSite green, List<ChangeWindow> windows, Store store) {
  static GreenCluster of(BatchSite batch, List<ChangeWindow> windows, Store store) {
    GreenSite green =
        batch
            .green()
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "The cluster '%1$s' has no site file. Name one as trimtab.clusters.%1$s.site."
                            .formatted(batch.name())));
    return new GreenCluster(batch, green, windows, store);
  }

  String name() {
    return batch.name();
  }

  long now() {
    return batch.clock().instant().getEpochSecond();
  }

  Site site() {
    return green.site();
  }

  BatchQueue queue() {
    return batch.queue();
  }

  Helm helm() {
    return store.helm(name());
  }

  Sightings sightings() {
    return store.sightings(name());
  }

  /** The slots from that time on. */
  Slots slotsFrom(long time) {
    return new Slots(time, site().slot().toSeconds(), 1);
  }
}
