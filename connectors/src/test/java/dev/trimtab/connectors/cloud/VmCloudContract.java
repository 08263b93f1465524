package dev.trimtab.connectors.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the simulated cloud and a real one both do. */
public abstract class VmCloudContract {
  private static final String NO_VM = "00000000-0000-4000-8000-000000000000";

  private final List<String> keys = new ArrayList<>();

  /** The same one throughout a test, with two open hosts that have room. */
  protected abstract VmCloud cloud();

  /** It fits on any open host, and has a network. */
  protected abstract VmTemplate template();

  /** Long enough that 300 calls see any build or migration to its end. */
  protected abstract void letTimePass();

  @AfterEach
  void deleteTheVms() {
    for (String key : keys) {
      cloud().created(template(), key).forEach(one -> cloud().delete(one.id()));
      await(() -> cloud().created(template(), key), List::isEmpty);
    }
  }

  @Test
  void aNewVmIsFoundByItsKeyAtOnceAndTakesRoomOnItsHostUntilDeleted() {
    Host host = openHosts().get(1);
    Blueprint blueprint = cloud().resolve(template());
    String key = newKey();
    assertThat(cloud().created(blueprint.template(), key)).isEmpty();

    cloud().create(blueprint.template(), "web", host.name(), key);

    assertThat(cloud().created(blueprint.template(), key)).hasSize(1);
    assertThat(cloud().created(blueprint.template(), key + "0")).isEmpty();
    assertThat(cloud().vmNames(blueprint.template())).contains("web");
    Server server = active(key);
    assertThat(server.host()).contains(host.name());
    assertThat(server.addresses()).isNotEmpty();
    assertThat(server.whyFixed()).isEmpty();
    Inventory inventory = cloud().survey();
    Vm vm = vm(inventory, server.id());
    assertThat(vm.name()).contains("web");
    assertThat(vm.host()).isEqualTo(host.name());
    assertThat(vm.size()).isEqualTo(blueprint.size());
    assertThat(vm.running()).isTrue();
    assertThat(inventory.hosts())
        .filteredOn(one -> one.name().equals(host.name()))
        .extracting(Host::allocated)
        .containsExactly(host.allocated().plus(blueprint.size()));
    Blueprint.Quota left = cloud().resolve(template()).quota();
    assertThat(left.vms()).isEqualTo(blueprint.quota().vms() - 1);
    assertThat(left.vcpus()).isEqualTo(blueprint.quota().vcpus() - vm.size().vcpus());
    assertThat(left.memoryBytes())
        .isEqualTo(blueprint.quota().memoryBytes() - vm.size().memoryBytes());

    cloud().delete(server.id());
    await(() -> cloud().server(server.id()), Optional::isEmpty);
    cloud().delete(server.id());
  }

  @Test
  void aMigrationFailsOnADisabledHostAndCompletesOnceThatIsEnabled() {
    List<Host> hosts = openHosts();
    String from = hosts.get(0).name();
    String to = hosts.get(1).name();
    String id = start("mover", from).id();
    String name = vm(cloud().survey(), id).name();
    assertThat(cloud().migrations(id)).isEmpty();

    cloud().disable(to, "New fans & <cables>");
    try {
      assertThat(cloud().service(to))
          .contains(new HostService(Host.Status.DISABLED, Optional.of("New fans & <cables>")));
      assertThat(openHosts()).extracting(Host::name).doesNotContain(to);
      cloud().migrate(id, to);
      assertThat(ended(id, 1).state()).isEqualTo(Migration.State.FAILED);
      assertThat(settled(id).host()).contains(from);
      await(() -> cloud().migrations(id).get(0).cause(), Optional::isPresent);
    } finally {
      cloud().enable(to);
    }
    assertThat(cloud().service(to)).contains(new HostService(Host.Status.OPEN, Optional.empty()));

    cloud().migrate(id, to);

    Migration second = ended(id, 2);
    assertThat(second.state()).isEqualTo(Migration.State.COMPLETED);
    assertThat(second.to()).contains(to);
    assertThat(second.id()).isGreaterThan(cloud().migrations(id).get(1).id());
    assertThat(settled(id).host()).contains(to);
    Vm moved = vm(cloud().survey(), id);
    assertThat(moved.name()).isEqualTo(name);
    assertThat(moved.departures()).extracting(Departure::host).containsExactly(from);
  }

  @Test
  void whatDoesNotExistIsEmptyOrRefused() {
    VmTemplate good = template();
    VmTemplate bad =
        new VmTemplate(
            good.project(),
            "no such & flavour",
            good.image(),
            good.network(),
            good.keyPair(),
            good.securityGroups(),
            good.userData(),
            good.zone(),
            good.serverGroup());

    assertThat(cloud().server(NO_VM)).isEmpty();
    assertThat(cloud().migrations(NO_VM)).isEmpty();
    assertThat(cloud().service("no such & host")).isEmpty();
    assertThatThrownBy(() -> cloud().disable("no such & host", "Why not"))
        .isInstanceOf(CloudRefusal.class);
    assertThatThrownBy(() -> cloud().migrate(NO_VM, openHosts().get(0).name()))
        .isInstanceOf(CloudRefusal.class);
    assertThatThrownBy(() -> cloud().resolve(bad))
        .isInstanceOf(CloudRefusal.class)
        .hasMessageContaining("no such & flavour");
  }

  /** A running VM, which is deleted after the test. */
  protected Server start(String name, String host) {
    String key = newKey();
    cloud().create(cloud().resolve(template()).template(), name, host, key);
    return active(key);
  }

  /** The VM's migration of this number, from 1, once it has ended. */
  protected Migration ended(String id, int number) {
    var going = List.of(Migration.State.WAITING, Migration.State.RUNNING);
    return await(
            () -> cloud().migrations(id),
            all -> all.size() == number && !going.contains(all.get(0).state()))
        .get(0);
  }

  protected Server settled(String id) {
    return await(() -> cloud().server(id).orElseThrow(), one -> one.state() == Server.State.ACTIVE);
  }

  protected <T> T await(Supplier<T> look, Predicate<T> done) {
    T seen = look.get();
    for (int tries = 0; tries < 300 && !done.test(seen); tries++) {
      letTimePass();
      seen = look.get();
    }
    assertThat(seen).matches(done);
    return seen;
  }

  protected static Vm vm(Inventory inventory, String id) {
    return inventory.vms().stream().filter(one -> one.id().equals(id)).findFirst().orElseThrow();
  }

  private Server active(String key) {
    Server built =
        await(
            () -> cloud().created(template(), key).get(0),
            one -> one.state() != Server.State.BUILDING);
    assertThat(built.state()).as("%s", built).isEqualTo(Server.State.ACTIVE);
    return built;
  }

  private String newKey() {
    String key = "plan/" + UUID.randomUUID() + ", and longer than any tag can be/1";
    keys.add(key);
    return key;
  }

  private List<Host> openHosts() {
    return cloud().survey().hosts().stream()
        .filter(host -> host.status() == Host.Status.OPEN)
        .toList();
  }
}
