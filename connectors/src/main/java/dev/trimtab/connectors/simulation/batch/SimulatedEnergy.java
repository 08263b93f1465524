package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.energy.BatteryControl;
import dev.trimtab.connectors.energy.EnergyFeed;
import dev.trimtab.connectors.simulation.batch.BatchFaults.Feed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The feeds and the battery. They are no part of the cluster, so its faults do not touch them. */
final class SimulatedEnergy implements EnergyFeed, BatteryControl {
  private final SimulatedBatch batch;
  private final BatchFaults faults;

  SimulatedEnergy(SimulatedBatch batch, BatchFaults faults) {
    this.batch = batch;
    this.faults = faults;
  }

  @Override
  public Supply read(Instant now) {
    Feeds known = Weather.knownAt(now.getEpochSecond());
    List<String> problems = new ArrayList<>();
    return new Supply(
        new Feeds(
            deliver(Feed.SOLAR, known.solar(), problems),
            deliver(Feed.PRICE, known.price(), problems),
            deliver(Feed.CARBON, known.carbon(), problems)),
        problems);
  }

  @Override
  public Status read() {
    reachBattery();
    return batch.look(
        all -> new Status(all.battery().levelKwh(), all.battery().inForce(all.time())));
  }

  @Override
  public void send(SetPoint setPoint) {
    steer(Optional.of(setPoint));
  }

  @Override
  public void release() {
    steer(Optional.empty());
  }

  private void steer(Optional<SetPoint> setPoint) {
    reachBattery();
    batch.edit(
        all -> {
          all.battery().obey(setPoint);
          all.countWrite(SimulatedBatch.BATTERY);
        });
  }

  private void reachBattery() {
    if (faults.isBatteryDead()) {
      throw new ClusterUnavailableException("The simulated battery did not answer");
    }
  }

  private Series deliver(Feed feed, Series whole, List<String> problems) {
    if (faults.isBroken(feed)) {
      problems.add("The %s feed did not answer.".formatted(feed.name().toLowerCase(Locale.ROOT)));
      return Feeds.MISSING;
    }
    return faults.endOf(feed).map(end -> whole.before(end.getEpochSecond())).orElse(whole);
  }
}
