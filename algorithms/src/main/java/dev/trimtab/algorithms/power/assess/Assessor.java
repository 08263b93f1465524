package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says what each host draws and is about to draw, and what each VM uses. */
public final class Assessor {
  /** The paper's choice. */
  public static final Model MODEL = Model.FOREST;

  /** All that is read of a host's past: the forecast looks a week back. */
  public static final Duration HISTORY = Duration.ofDays(8);

  private static final Duration RECENT = Duration.ofDays(1);

  private Assessor() {}

  /** One forecaster for all hosts. It takes seconds, so keep it for a day or so. */
  public static Forecaster train(Observed observed, Model model) {
    return model.train(
        observed.inventory().hosts().stream()
            .map(host -> observed.metering().get(host.name()))
            .filter(Objects::nonNull)
            .map(metering -> Load.of(sinceAgo(metering.watts(), observed.now(), HISTORY)))
            .toList(),
        Budget.DEFAULT);
  }

  public static Fleet assess(Observed observed, Forecaster forecaster) {
    Map<String, String> unknown = new LinkedHashMap<>();
    Map<Host, Metering> read = new LinkedHashMap<>();
    for (Host host : observed.inventory().hosts()) {
      Metering metering = observed.metering().get(host.name());
      if (metering == null) {
        unknown.put(host.name(), Freshness.NEVER_READ);
      } else {
        Freshness.whyUnknown(metering, observed.now())
            .ifPresentOrElse(why -> unknown.put(host.name(), why), () -> read.put(host, metering));
      }
    }
    Map<String, Gauge> gauges = Curves.gauges(read);
    Map<String, VmLoad> loads = VmLoads.of(observed, gauges);
    Hindsight hindsight = new Hindsight(observed.inventory().vms(), loads);
    Map<String, HostPower> power =
        List.copyOf(gauges.values()).parallelStream()
            .collect(
                Collectors.toMap(
                    gauge -> gauge.host().name(),
                    gauge -> power(gauge, hindsight.watts(gauge), forecaster, observed.now()),
                    (first, second) -> first,
                    LinkedHashMap::new));
    return new Fleet(observed.now(), observed.inventory(), power, unknown, loads);
  }

  private static HostPower power(Gauge gauge, Series watts, Forecaster forecaster, Instant now) {
    Optional<Tolerance> tolerance = Tolerance.of(sinceAgo(watts, now, HISTORY), forecaster);
    return new HostPower(
        gauge.metering().limitWatts(),
        watts.value(watts.size() - 1),
        tolerance.stream().mapToDouble(Tolerance::forecastWatts).findAny(),
        tolerance.filter(Tolerance::trusted).isPresent(),
        gauge.curve(),
        sinceAgo(watts, now, RECENT));
  }

  private static Series sinceAgo(Series series, Instant now, Duration ago) {
    return series.since(now.minus(ago).getEpochSecond());
  }
}
