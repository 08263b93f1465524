package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.Blueprint.Quota;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.HostService;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import dev.trimtab.connectors.simulation.cloud.Trip.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/** Answers writes as Nova does: some are refused at once, and others fail later. */
record Compute(CloudState cloud, CloudFaults faults, Instant now) {
  private static final Duration BUILD = Duration.ofSeconds(45);
  private static final Duration LATENESS = Duration.ofSeconds(30);
  private static final Duration DELETION = Duration.ofSeconds(10);
  private static final Duration MIGRATION_SETUP = Duration.ofSeconds(20);

  /** 16 GiB take a minute. */
  private static final double COPIED_BYTES_PER_SECOND = (16L << 30) / 60.0;

  void setService(String name, HostService wanted) {
    Hypervisor host = host(name);
    Hypervisor changed = host.with(wanted);
    cloud.put(host.service().status() == Host.Status.DOWN ? changed.down() : changed);
    cloud.countWrite(name);
  }

  void migrate(String id, String target) {
    Machine vm = vm(id);
    String to = host(target).name();
    if (vm.state(now) != Server.State.ACTIVE) {
      throw new CloudRefusal(vm.guest().name() + " cannot migrate, because it is not active.");
    }
    Optional<String> obstacle = whyNoMigration(vm, to);
    long copying = Math.round(vm.guest().size().memoryBytes() / COPIED_BYTES_PER_SECOND);
    Optional<Instant> checked = Optional.of(now.plus(MIGRATION_SETUP));
    Optional<Instant> copied = checked.map(time -> time.plusSeconds(copying));
    if (obstacle.isPresent()) {
      depart(vm, to, checked, Ending.FAILS, obstacle);
    } else if (faults.strikes(Fate.MIGRATION_FAILS)) {
      depart(vm, to, checked, Ending.FAILS, Optional.of("The CPU of " + to + " is incompatible."));
    } else if (faults.strikes(Fate.MIGRATION_BREAKS_VM)) {
      depart(vm, to, copied, Ending.BREAKS_THE_VM, Optional.of("The VM could not be resumed."));
    } else if (faults.strikes(Fate.MIGRATION_NEVER_ENDS)) {
      depart(vm, to, Optional.empty(), Ending.ARRIVES, Optional.empty());
    } else if (faults.strikes(Fate.MIGRATION_IGNORES_ABORT)) {
      depart(vm, to, Optional.empty(), Ending.ARRIVES_EVEN_IF_ABORTED, Optional.empty());
    } else {
      depart(vm, to, copied, Ending.ARRIVES, Optional.empty());
    }
    cloud.countWrite(vm.guest().name());
  }

  void moveAtOnce(String id, String target) {
    Machine vm = vm(id);
    abortTrip(vm);
    depart(vm, host(target).name(), Optional.of(now), Ending.ARRIVES, Optional.empty());
  }

  void abort(String id, long migration) {
    Machine vm = vm(id);
    if (vm.underWay(now).filter(trip -> trip.id() == migration).isEmpty()) {
      throw new CloudRefusal(
          "Migration %d of %s is not under way.".formatted(migration, vm.guest().name()));
    }
    abortTrip(vm);
    cloud.countWrite(vm.guest().name());
  }

  void create(VmTemplate template, String name, String target, String key, boolean late) {
    Blueprint made = Catalogue.resolve(template, cloud, faults.quota(), now);
    Size size = made.size();
    Quota left = made.quota();
    if (left.vms() < 1 || left.vcpus() < size.vcpus() || left.memoryBytes() < size.memoryBytes()) {
      throw new CloudRefusal("The quota of the project " + template.project() + " is exceeded.");
    }
    if (faults.strikes(Fate.CREATE_REFUSED)) {
      throw new CloudRefusal("Policy does not allow this VM to be created.");
    }
    Optional<String> fault =
        whyNot(
            host(target).name(),
            cloud.inventory(now),
            (room, host) -> room.obstacle(size, made.needs(), host));
    if (fault.isEmpty() && faults.strikes(Fate.BUILD_FAILS)) {
      fault = Optional.of("The build was aborted: its image could not be fetched.");
    }
    Instant appears = late ? now.plus(LATENESS) : now;
    Instant built = faults.strikes(Fate.BUILD_NEVER_ENDS) ? Instant.MAX : appears.plus(BUILD);
    cloud.add(Guest.of(name, target, size, made.needs()), Optional.of(key), appears, built, fault);
    cloud.countWrite(name);
  }

  void delete(String id) {
    cloud
        .vm(id, now)
        .filter(vm -> vm.gone().isEmpty())
        .ifPresent(
            vm -> {
              abortTrip(vm);
              cloud.put(vm.goneAt(now.plus(DELETION)));
              cloud.countWrite(vm.guest().name());
            });
  }

  private Optional<String> whyNoMigration(Machine machine, String to) {
    Inventory all = cloud.inventory(now);
    Vm vm = all.vms().stream().filter(one -> one.id().equals(machine.id())).findAny().orElseThrow();
    if (vm.host().equals(to)) {
      return Optional.of("It is on " + to + " already.");
    }
    if (host(vm.host()).service().status() == Host.Status.DOWN) {
      return Optional.of("Its host " + vm.host() + " is down.");
    }
    return whyNot(to, all, (room, host) -> room.obstacle(vm, host));
  }

  private static Optional<String> whyNot(
      String target, Inventory all, BiFunction<Room, Host, Optional<Room.Obstacle>> obstacle) {
    return all.hosts().stream()
        .filter(host -> host.name().equals(target))
        .findAny()
        .flatMap(host -> obstacle.apply(new Room(all), host))
        .map(found -> "No valid host was found: %s %s.".formatted(target, found.words()));
  }

  private void depart(
      Machine vm, String to, Optional<Instant> ends, Ending ending, Optional<String> cause) {
    vm.trips().add(0, new Trip(vm.trips().size() + 1L, vm.host(now), to, now, ends, ending, cause));
  }

  private void abortTrip(Machine vm) {
    vm.underWay(now).ifPresent(trip -> vm.trips().set(0, trip.aborted(now)));
  }

  private Machine vm(String id) {
    return cloud.vm(id, now).orElseThrow(() -> new CloudRefusal("There is no VM " + id + "."));
  }

  private Hypervisor host(String name) {
    return Optional.ofNullable(cloud.hosts().get(name))
        .orElseThrow(() -> new CloudRefusal("There is no host " + name + "."));
  }
}
