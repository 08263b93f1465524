package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.series.Series;

/** Walks back through the recent times at which a host's watts and its load are both known. */
final class Pairs {
  private final Series watts;
  private final Series load;
  private int atWatts;
  private int atLoad;
  private double laterWatts = Double.NaN;
  private double laterCores = Double.NaN;
  private double nowWatts = Double.NaN;
  private double nowCores = Double.NaN;

  Pairs(Series watts, Series load) {
    this.watts = watts;
    this.load =
        watts.isEmpty() ? load : load.since(watts.lastTime() - Assessor.HISTORY.toSeconds());
    atWatts = watts.size();
    atLoad = this.load.size();
  }

  /** Goes to the next older pair, at first to the newest. False if there is none. */
  boolean older() {
    atWatts--;
    atLoad--;
    while (atWatts >= 0 && atLoad >= 0) {
      long lead = watts.time(atWatts) - load.time(atLoad);
      if (lead == 0 && Double.isFinite(watts.value(atWatts) + load.value(atLoad))) {
        laterWatts = nowWatts;
        laterCores = nowCores;
        nowWatts = watts.value(atWatts);
        nowCores = load.value(atLoad);
        return true;
      }
      atWatts -= lead >= 0 ? 1 : 0;
      atLoad -= lead <= 0 ? 1 : 0;
    }
    return false;
  }

  double watts() {
    return nowWatts;
  }

  double cores() {
    return nowCores;
  }

  /** From this pair to the one after it; NaN for the newest. */
  double wattsChange() {
    return laterWatts - nowWatts;
  }

  double coresChange() {
    return laterCores - nowCores;
  }
}
