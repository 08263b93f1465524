import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.MigrationPlanner;
import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Times one plan, from what was observed to the proposal, for 113 hosts and 15,769 VMs and for ten
 * times that. Each VM has eight days of load, and a plan may hold any number of moves. It needs 5
 * GB of heap.
 */
public final class VmPlanning {
  private static final Instant NOW = Instant.parse("2024-05-09T00:00:00Z");
  private static final int SAMPLES = 8 * 288;
  private static final double GIB = 1L << 30;
  private static final Size CAPACITY = new Size(512, 1024 * GIB, 0);

  public static void main(String[] args) {
    System.out.println(
        "| Hosts | VMs | Hot hosts | Moves | Still hot | Training, s | First plan, s | Later plans,"
            + " s |");
    for (int times : new int[] {1, 10}) {
      Observed observed = generate(113 * times, 15_769 * times);
      long start = System.nanoTime();
      Forecaster forecaster = Assessor.train(observed, Assessor.MODEL);
      double training = secondsSince(start);
      double[] seconds = new double[6];
      String outcome = "";
      for (int run = 0; run < seconds.length; run++) {
        start = System.nanoTime();
        outcome = plan(observed, forecaster);
        seconds[run] = secondsSince(start);
      }
      Arrays.sort(seconds, 1, seconds.length);
      System.out.printf(
          "| %,d | %,d | %s | %.1f | %.2f | %.2f |%n",
          113 * times, 15_769 * times, outcome, training, seconds[0], seconds[3]);
    }
  }

  private static String plan(Observed observed, Forecaster forecaster) {
    Fleet fleet = Assessor.assess(observed, forecaster);
    Proposal<Berth> proposal =
        new MigrationPlanner(VmMethod.DEFAULT.relief())
            .plan(fleet, new Limits(LimitPolicy.NONE, NOW, List.of()), Budget.DEFAULT);
    long stillHot =
        proposal
            .presenter()
            .of(proposal.actions().stream().map(Action::target).collect(Collectors.toSet()))
            .shortfalls()
            .stream()
            .mapToLong(one -> one.targets().size())
            .sum();
    long hot = fleet.power().values().stream().filter(VmPlanning::isHot).count();
    return "%,d | %,d | %,d".formatted(hot, proposal.actions().size(), stillHot);
  }

  private static boolean isHot(HostPower power) {
    return power.expectedWatts() > power.limitWatts();
  }

  /** Hosts differ in how busy their VMs are, so that about a tenth of them run hot. */
  private static Observed generate(int hostCount, int vmCount) {
    SplittableRandom random = new SplittableRandom(1);
    long[] times = new long[SAMPLES];
    Arrays.setAll(times, i -> NOW.getEpochSecond() - 300L * (SAMPLES - i));
    double[] day = new double[288];
    Arrays.setAll(day, i -> 1 + 0.5 * Math.sin(2 * Math.PI * i / day.length));
    List<Host> hosts = new ArrayList<>();
    List<Vm> vms = new ArrayList<>();
    Map<String, Metering> metering = new HashMap<>();
    Map<String, Series> loads = new HashMap<>();
    for (int index = 0; index < hostCount; index++) {
      String host = "host-" + index;
      double busy = 0.1 + 0.2 * random.nextDouble();
      double[] hostCores = new double[SAMPLES];
      Size allocated = Size.NONE;
      for (int vm = index; vm < vmCount; vm += hostCount) {
        int vcpus = 1 << random.nextInt(3);
        Size size = new Size(vcpus, 2 * vcpus * GIB, 0);
        double level = vcpus * busy * 2 * random.nextDouble();
        int phase = random.nextInt(96);
        double[] cores = new double[SAMPLES];
        Arrays.setAll(
            cores, i -> level * day[(i + phase) % 288] * (0.8 + 0.4 * random.nextDouble()));
        Arrays.setAll(hostCores, i -> hostCores[i] + cores[i]);
        allocated = allocated.plus(size);
        vms.add(
            new Vm(
                "vm-" + vm, "vm-" + vm, host, size, Needs.NONE, true, Optional.empty(), List.of()));
        loads.put("vm-" + vm, Series.of(times, cores));
      }
      double[] watts =
          Arrays.stream(hostCores)
              .map(cores -> 200 + 4.8 * cores + random.nextDouble(-5, 5))
              .toArray();
      hosts.add(
          new Host(host, 160, CAPACITY, allocated, CAPACITY, Optional.empty(), Host.Status.OPEN));
      metering.put(
          host,
          new Metering(
              800,
              Series.of(times, watts),
              Series.of(times, hostCores),
              Optional.empty(),
              Optional.empty()));
    }
    return new Observed(NOW, new Inventory(hosts, vms), metering, loads);
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
