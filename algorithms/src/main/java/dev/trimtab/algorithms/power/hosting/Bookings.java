package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds hosts for VMs one after another, and keeps count of what each was promised. */
public final class Bookings {
  private static final String UNKNOWN = "has unknown watts";

  /** In cores for each vCPU: the least that a new VM is expected to use. */
  private static final double LEAST_NEW_USE = 0.5;

  /** A VM that is younger may not have begun its work, and still counts as a new one. */
  private static final Duration YOUTH = Duration.ofHours(1);

  /** One that is younger, or is not measured, may still wake up. */
  private static final Duration PROBATION = Duration.ofHours(20);

  /** Of its idle vCPUs, which then count against its host's rank. Nova allots four to a core. */
  private static final double WAKING_SHARE = 0.25;

  /** A host whose watts are known. */
  private static final class Account {
    private final HostPower power;
    private Day watts;
    private double cores;
    private double dormantCores;

    Account(HostPower power, Instant now) {
      this.power = power;
      watts = Day.of(Math.max(power.watts(), power.expectedWatts()), power.recent(), now);
    }

    void add(Day more) {
      watts = watts.plus(power.curve().wattsPerCore(), more);
      cores += more.now();
    }
  }

  private final Fleet fleet;
  private final HostChoice choice;
  private final Room room;
  private final List<Host> hosts;
  private final Map<String, Account> accounts = new HashMap<>();
  private final double newUse;

  public Bookings(Fleet fleet, HostChoice choice) {
    this.fleet = fleet;
    this.choice = choice;
    room = new Room(fleet.inventory());
    hosts = fleet.inventory().hosts().stream().sorted(Comparator.comparing(Host::name)).toList();
    newUse = Math.max(LEAST_NEW_USE, usualUse(fleet));
    fleet.power().forEach((host, power) -> accounts.put(host, new Account(power, fleet.now())));
    fleet.inventory().vms().stream().filter(Vm::running).forEach(this::count);
  }

  /** Counts a new VM that was promised to a host, and is not among the fleet's yet. */
  public void promise(Size size, Needs needs, String host) {
    hosts.stream()
        .filter(each -> each.name().equals(host))
        .forEach(each -> arrive(newcomer(size, needs), each));
  }

  public Choice bookNew(Size size, Needs needs) {
    return book(newcomer(size, needs));
  }

  /** The cores that a new VM is expected to use: as much of its vCPUs as others, at least half. */
  public double coresOfNew(Size size) {
    return newUse * size.vcpus();
  }

  private Seeker newcomer(Size size, Needs needs) {
    return new Seeker(Optional.empty(), size, needs, Day.steady(coresOfNew(size)));
  }

  Seeker migrant(Vm vm) {
    VmLoad load = fleet.loadOf(vm);
    return new Seeker(
        Optional.of(vm), vm.size(), vm.needs(), Day.of(load.coresNow(), load.cores(), fleet.now()));
  }

  /** How many hosts could take it. */
  int options(Seeker seeker) {
    return offers(seeker, new HashMap<>()).size();
  }

  Choice book(Seeker seeker) {
    Map<String, Integer> obstacles = new HashMap<>();
    List<Offer> offers = offers(seeker, obstacles);
    if (offers.isEmpty()) {
      return new Choice.NoHost(obstacles);
    }
    Offer best = choice.best(offers);
    arrive(seeker, best.host());
    return new Choice.Found(
        best.host().name(), best.wattsOn(), best.wattsAfter(), choice.why(best));
  }

  private void arrive(Seeker seeker, Host host) {
    room.arrive(seeker.size(), seeker.needs(), host);
    Optional.ofNullable(accounts.get(host.name()))
        .ifPresent(account -> account.add(seeker.cores()));
  }

  private List<Offer> offers(Seeker seeker, Map<String, Integer> obstacles) {
    List<Offer> offers = new ArrayList<>();
    for (Host host : hosts) {
      if (seeker.isOn(host)) {
        continue;
      }
      Optional<String> obstacle = obstacle(seeker, host).map(Room.Obstacle::words);
      Account account = accounts.get(host.name());
      if (obstacle.isPresent() || account == null) {
        obstacles.merge(obstacle.orElse(UNKNOWN), 1, Integer::sum);
      } else {
        Offer offer = offer(seeker, host, account);
        choice
            .objection(offer)
            .ifPresentOrElse(
                words -> obstacles.merge(words, 1, Integer::sum), () -> offers.add(offer));
      }
    }
    return offers;
  }

  private Optional<Room.Obstacle> obstacle(Seeker seeker, Host host) {
    return seeker.vm().isPresent()
        ? room.obstacle(seeker.vm().get(), host)
        : room.obstacle(seeker.size(), seeker.needs(), host);
  }

  private Offer offer(Seeker seeker, Host host, Account account) {
    double slope = account.power.curve().wattsPerCore();
    Day after = account.watts.plus(slope, seeker.cores());
    return new Offer(
        host,
        account.power,
        room.free(host),
        seeker.needs().group().map(Bookings::leaning).orElse(0)
            * room.membersOn(seeker.needs(), host),
        slope * seeker.cores().now(),
        after.now(),
        after.peak(),
        slope * account.dormantCores,
        account.cores + seeker.peakCores());
  }

  private void count(Vm vm) {
    Account account = accounts.get(vm.host());
    if (account == null) {
      return;
    }
    VmLoad load = fleet.loadOf(vm);
    Duration watched = Duration.between(Instant.ofEpochSecond(load.cores().time(0)), fleet.now());
    account.cores += load.coresNow();
    if (load.measured() && watched.compareTo(YOUTH) < 0) {
      account.add(Day.steady(Math.max(0, coresOfNew(vm.size()) - load.coresNow())));
    } else if (watched.compareTo(PROBATION) < 0) {
      account.dormantCores += WAKING_SHARE * Math.max(0, vm.size().vcpus() - load.coresNow());
    }
  }

  private static int leaning(Group group) {
    return switch (group.policy()) {
      case SOFT_AFFINITY -> 1;
      case SOFT_ANTI_AFFINITY -> -1;
      case AFFINITY, ANTI_AFFINITY -> 0;
    };
  }

  private static double usualUse(Fleet fleet) {
    List<Vm> running = fleet.inventory().vms().stream().filter(Vm::running).toList();
    double vcpus = running.stream().mapToDouble(vm -> vm.size().vcpus()).sum();
    double cores = running.stream().mapToDouble(vm -> fleet.loadOf(vm).coresNow()).sum();
    return vcpus > 0 ? Math.min(1, cores / vcpus) : 0;
  }
}
