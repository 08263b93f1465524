package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.List;

/** One host's watts in each of the {@link Futures}, as a plan moves VMs to it and from it. */
final class Prospect {
  /** Risk starts this far under the limit, as a share of the range: 34 W from 234 W to 800 W. */
  private static final double MARGIN = 0.06;

  private final Host host;
  private final HostPower power;
  private final List<Vm> vms;
  private final float wattsPerCore;
  private final float margin;
  private final float[] overLimit = new float[Futures.COUNT];
  private double risk;
  private boolean changed;
  private boolean relieved;
  private boolean reserved;

  /** These two count arrivals and no departures, which may be left out of the plan or fail. */
  private double loadedWatts;

  private double loadedCores;

  /**
   * @param cores what its VMs use together, in each future
   */
  Prospect(Host host, HostPower power, List<Vm> vms, float[] cores) {
    this.host = host;
    this.power = power;
    this.vms = vms;
    wattsPerCore = (float) power.curve().wattsPerCore();
    margin = (float) (MARGIN * range());
    loadedWatts = Math.max(power.watts(), power.expectedWatts());
    loadedCores = cores[Futures.PRESENT];
    for (int future = 0; future < overLimit.length; future++) {
      double watts = future == Futures.FORECAST ? power.expectedWatts() : power.watts();
      overLimit[future] =
          (float) (watts - power.limitWatts() + wattsOf(cores[future] - loadedCores));
    }
    risk = riskWith(cores, 0);
  }

  Host host() {
    return host;
  }

  HostPower power() {
    return power;
  }

  /** Those that it had before the plan. */
  List<Vm> vms() {
    return vms;
  }

  /** The watts that VMs may add to the idle host. */
  double range() {
    return Math.max(power.limitWatts() - power.curve().idleWatts(), power.limitWatts() / 10);
  }

  /** The expected watts over the limit. Coming close to it counts a little too. */
  double risk() {
    return risk;
  }

  double riskWith(Guest guest) {
    return riskWith(guest.cores(), wattsPerCore);
  }

  double riskWithout(Guest guest) {
    return riskWith(guest.cores(), -wattsPerCore);
  }

  /** Watts over the limit, now or as forecast; negative under it. */
  double excess() {
    return Math.max(overLimit[Futures.PRESENT], overLimit[Futures.FORECAST]);
  }

  boolean isHot() {
    return excess() > 0;
  }

  /** Keeps its room for a VM of the next plan. */
  void reserve() {
    reserved = true;
  }

  boolean isReserved() {
    return reserved;
  }

  boolean isRelieved() {
    return relieved;
  }

  boolean isChanged() {
    return changed;
  }

  /** What it draws in its worst future. */
  double peakWatts() {
    float peak = overLimit[0];
    for (float over : overLimit) {
      peak = Math.max(peak, over);
    }
    return power.limitWatts() + peak;
  }

  double wattsOf(double cores) {
    return wattsPerCore * cores;
  }

  double loadedWatts() {
    return loadedWatts;
  }

  /** How many more cores may be used before it passes its limit, or runs out of them. */
  double spareCores() {
    return Math.min((power.limitWatts() - loadedWatts) / wattsPerCore, host.cores() - loadedCores);
  }

  void receive(Guest guest) {
    loadedWatts += wattsOf(guest.coresNow());
    loadedCores += guest.coresNow();
    shift(guest, wattsPerCore);
  }

  void release(Guest guest) {
    relieved = true;
    shift(guest, -wattsPerCore);
  }

  private void shift(Guest guest, float wattsForEachCore) {
    changed = true;
    risk = riskWith(guest.cores(), wattsForEachCore);
    for (int future = 0; future < overLimit.length; future++) {
      overLimit[future] += wattsForEachCore * guest.cores()[future];
    }
  }

  /** The excess with its corner rounded off: a quarter of the margin at the limit itself. */
  private double riskWith(float[] cores, float wattsForEachCore) {
    float sum = 0;
    for (int future = 0; future < overLimit.length; future++) {
      float over = overLimit[future] + wattsForEachCore * cores[future];
      if (over > -margin) {
        sum +=
            Futures.weight(future)
                * (over >= margin ? over : (over + margin) * (over + margin) / (4 * margin));
      }
    }
    return sum;
  }
}
