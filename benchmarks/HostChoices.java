import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.hosting.Choice;
import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.published.Nova;
import dev.trimtab.algorithms.power.trace.CloudTrace;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.CloudFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Creates a trace's VMs on empty hosts, one an hour in random orders, and never migrates. Prints
 * the energy over the limits for each way of choosing hosts. Arguments: USAGE HOSTS VMS, as {@code
 * trimtab migrate} reads them.
 */
public final class HostChoices {
  private static final int ORDERS = 20;
  private static final long STEP = 300;
  private static final int STEPS_AN_HOUR = 12;

  private final CloudTrace trace;
  private final long[] times;
  private final Map<String, Series> loads;
  private final List<Host> hosts = new ArrayList<>();
  private final List<Vm> vms = new ArrayList<>();
  private final double[][] watts;

  private HostChoices(CloudTrace trace, long[] times, Map<String, Series> loads) {
    this.trace = trace;
    this.times = times;
    this.loads = new HashMap<>(loads);
    watts = new double[trace.ratings().size()][times.length];
    for (Host host : trace.inventory().hosts()) {
      Arrays.fill(watts[hosts.size()], trace.ratings().get(hosts.size()).curve().idleWatts());
      hosts.add(holding(host, Size.NONE));
    }
  }

  public static void main(String[] files) {
    CloudTrace trace =
        CloudFiles.read(Path.of(files[0]), Path.of(files[1]), Path.of(files[2]), share -> {})
            .trace();
    var span = trace.cores().values().stream().flatMapToLong(Series::times).summaryStatistics();
    long[] times =
        LongStream.iterate(span.getMin(), time -> time <= span.getMax(), time -> time + STEP)
            .toArray();
    Map<String, Series> loads = new HashMap<>();
    trace.cores().forEach((vm, cores) -> loads.put(vm, at(times, cores)));
    Map<String, HostChoice> ways = new LinkedHashMap<>();
    ways.put("default", VmMethod.DEFAULT.hostChoice());
    ways.put("ecprf", VmMethod.ECPRF.hostChoice());
    ways.put("nova", Nova.SPREADING);
    ways.put("Nova, packing", Nova.PACKING);
    System.out.println("| Choice | Wh over the limits, mean | Median | VMs refused, mean |");
    ways.forEach(
        (name, way) -> {
          double[] excess = new double[ORDERS];
          double refused = 0;
          for (int order = 0; order < ORDERS; order++) {
            var cloud = new HostChoices(trace, times, loads);
            refused += cloud.fill(way, new Random(order));
            excess[order] = cloud.excessWattHours();
          }
          System.out.printf(
              "| %s | %,.0f | %,.0f | %.1f |%n",
              name, StatUtils.mean(excess), StatUtils.percentile(excess, 50), refused / ORDERS);
        });
  }

  /** A missing reading repeats the last for an hour, and then counts as idle. */
  private static Series at(long[] times, Series cores) {
    return Series.of(
        times,
        Arrays.stream(times)
            .mapToDouble(
                time -> cores.between(time - STEP * STEPS_AN_HOUR, time + 1).last(1).peak())
            .toArray());
  }

  /** Returns how many VMs found no host. */
  private int fill(HostChoice way, Random random) {
    List<Vm> coming =
        new ArrayList<>(
            trace.inventory().vms().stream().filter(vm -> loads.containsKey(vm.id())).toList());
    Collections.shuffle(coming, random);
    int stride = Math.min(STEPS_AN_HOUR, times.length / (coming.size() + 1));
    for (int i = 0; i < coming.size(); i++) {
      Vm vm = coming.get(i);
      int step = 1 + i * stride;
      if (way.forNew(fleetBefore(times[step]), vm.size(), vm.needs(), 1).get(0)
          instanceof Choice.Found found) {
        create(vm, found.host(), step);
      }
    }
    return coming.size() - vms.size();
  }

  private Fleet fleetBefore(long time) {
    Map<String, Metering> metering = new HashMap<>();
    for (int host = 0; host < hosts.size(); host++) {
      var rating = trace.ratings().get(host);
      Series read = Series.of(times, watts[host]).before(time);
      metering.put(
          hosts.get(host).name(),
          new Metering(
              rating.limitWatts(),
              read,
              read.last(0),
              Optional.of(rating.curve()),
              Optional.empty()));
    }
    Map<String, Series> cores = new HashMap<>();
    vms.forEach(vm -> cores.put(vm.id(), loads.get(vm.id()).before(time)));
    return Assessor.assess(
        new Observed(Instant.ofEpochSecond(time), new Inventory(hosts, vms), metering, cores),
        new LastValue());
  }

  private void create(Vm vm, String name, int from) {
    int host = hosts.stream().map(Host::name).toList().indexOf(name);
    hosts.set(host, holding(hosts.get(host), hosts.get(host).allocated().plus(vm.size())));
    vms.add(
        new Vm(vm.id(), vm.name(), name, vm.size(), vm.needs(), true, vm.whyFixed(), List.of()));
    Series cores = loads.get(vm.id());
    for (int step = from; step < times.length; step++) {
      watts[host][step] += trace.ratings().get(host).curve().wattsPerCore() * cores.value(step);
    }
    loads.put(vm.id(), cores.since(times[from]));
  }

  private double excessWattHours() {
    double excess = 0;
    for (int host = 0; host < watts.length; host++) {
      double limit = trace.ratings().get(host).limitWatts();
      excess += Arrays.stream(watts[host]).map(drawn -> Math.max(0, drawn - limit)).sum();
    }
    return excess / STEPS_AN_HOUR;
  }

  private static Host holding(Host host, Size allocated) {
    return new Host(
        host.name(),
        host.cores(),
        host.capacity(),
        allocated,
        host.largestVm(),
        host.zone(),
        host.status());
  }
}
