package dev.trimtab.connectors.openstack;

import static dev.trimtab.connectors.openstack.RealOpenStack.keystone;
import static dev.trimtab.connectors.openstack.RealOpenStack.nova;
import static dev.trimtab.connectors.openstack.RealOpenStack.setProperty;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmCloudContract;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The contract on real Nova, and what only Nova can show. */
@Tag("server")
class OpenStackCloudContractTest extends VmCloudContract {
  private static final double GIB = 1 << 30;
  private static final String USER_DATA = "#cloud-config\nhostname: café\n";

  private final OpenStackCloud cloud =
      new OpenStackCloud(
          OpenStackSettings.of(RealOpenStack.folder().resolve("clouds.yaml"), "lab"));
  private VmTemplate template = inShop("small", Optional.empty());

  @Override
  protected VmCloud cloud() {
    return cloud;
  }

  @Override
  protected VmTemplate template() {
    return template;
  }

  @Override
  protected void letTimePass() {
    LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
  }

  /** The fake hypervisor has 32 cores, 128 GiB and 1,000 GB; the rest are Nova's defaults. */
  @Test
  void hostsHaveTheirServicesNamesAndPlacementsCapacity() {
    Host host = cloud.survey().hosts().get(0);

    assertThat(host.name()).isEqualTo("host1");
    assertThat(host.cores()).isEqualTo(32);
    assertThat(host.capacity()).isEqualTo(new Size(32 * 16, 127.5 * 1.5 * GIB, 1000 * GIB));
    assertThat(host.largestVm()).isEqualTo(new Size(32, 128 * GIB, 1000 * GIB));
    assertThat(cloud.probe())
        .isEqualTo(Reading.up("Logged in to project admin. Hosts: 3 open, 0 disabled, 0 down."));
  }

  @Test
  void aVmHasAllThatItsTemplateNamesAndSpoiltMigrationsLeaveItWhereItWas() {
    String id = start("web & <b>", "host1").id();
    JsonNode made = nova("GET", "/servers/" + id, "").path("server");
    assertThat(made.path("tenant_id"))
        .isEqualTo(keystone("GET", "/projects?name=shop", "").at("/projects/0/id"));
    assertThat(made.path("key_name").asText()).isEqualTo("ops");
    assertThat(made.at("/security_groups/0/name").asText()).isEqualTo("web");
    assertThat(made.at("/addresses/private/0/addr").asText()).startsWith("10.0.");
    assertThat(
            new String(
                Base64.getDecoder().decode(made.path("OS-EXT-SRV-ATTR:user_data").asText()), UTF_8))
        .isEqualTo(USER_DATA);

    setProperty(id, "fake:migration", "refuse");
    cloud.migrate(id, "host2");
    ended(id, 1);
    assertThat(
            await(
                () -> cloud.migrations(id).get(0).cause().orElse(""),
                cause -> !cause.startsWith("Nova gives no")))
        .contains("lacks avx512f");
    settled(id);

    setProperty(id, "fake:migration", "hang");
    cloud.migrate(id, "host2");
    long running =
        await(() -> cloud.migrations(id).get(0), one -> one.state() == Migration.State.RUNNING)
            .id();
    assertThat(cloud.server(id).orElseThrow().state()).isEqualTo(Server.State.MIGRATING);
    assertThatThrownBy(() -> cloud.migrate(id, "host3")).isInstanceOf(CloudRefusal.class);
    cloud.abort(id, running);
    assertThat(ended(id, 2).state()).isEqualTo(Migration.State.CANCELLED);
    assertThat(settled(id).host()).contains("host1");

    setProperty(id, "fake:migration", "fail");
    cloud.migrate(id, "host2");
    assertThat(ended(id, 3).state()).isEqualTo(Migration.State.FAILED);
    assertThat(settled(id).host()).contains("host1");

    nova("POST", "/servers/" + id + "/action", "{'lock':null}");
    Vm vm = vm(cloud.survey(), id);
    assertThat(vm.name()).isEqualTo("shop/web & <b>~" + id.substring(0, 8));
    assertThat(vm.whyFixed()).contains("It is locked.");
    assertThat(vm.departures()).isEmpty();
  }

  @Test
  void aggregatesTraitsAndGroupsOfAnotherProjectBindItsVms() {
    String aggregate =
        "/os-aggregates/"
            + nova("POST", "/os-aggregates", "{'aggregate':{'name':'ssd'}}").at("/aggregate/id");
    nova("POST", aggregate + "/action", "{'add_host':{'host':'host2'}}");
    nova("POST", aggregate + "/action", "{'set_metadata':{'metadata':{'ssd':'true'}}}");
    nova(
        "POST",
        "/flavors",
        "{'flavor':{'id':'fast','name':'fast','vcpus':1,'ram':512,'disk':1,'swap':512,'OS-FLV-EXT-DATA:ephemeral':2}}");
    Api shop =
        new Api(
                new Keystone(
                    OpenStackSettings.of(RealOpenStack.folder().resolve("clouds.yaml"), "lab"),
                    new Proxies(Map.of()),
                    InstantSource.system()),
                Optional.empty(),
                Duration.ofSeconds(10),
                Duration.ZERO)
            .in("shop");
    shop.write(
        "group",
        "POST",
        "/os-server-groups",
        Optional.of(
            Map.of(
                "server_group",
                Map.of(
                    "name",
                    "apart",
                    "policy",
                    "anti-affinity",
                    "rules",
                    Map.of("max_server_per_host", 2)))));
    String group = ServerGroup.all(shop, false).get(0).id();
    try {
      String specs = "/flavors/fast/os-extra_specs";
      nova(
          "POST",
          specs,
          "{'extra_specs':{'aggregate_instance_extra_specs:ssd':'true','trait:COMPUTE_NET_ATTACH_INTERFACE':'required'}}");
      template = inShop("fast", Optional.of("apart"));
      Needs needs =
          new Needs(
              Optional.of(Set.of("host2")),
              Optional.of(new Group(group, Group.Policy.ANTI_AFFINITY, 2)));
      assertThat(cloud.resolve(template).needs()).isEqualTo(needs);

      String id = start("db", "host2").id();

      Vm vm = vm(cloud.survey(), id);
      assertThat(vm.needs()).isEqualTo(needs);
      assertThat(vm.size().diskBytes() / GIB)
          .isEqualTo(
              RealOpenStack.placement("GET", "/allocations/" + id, "")
                  .findPath("DISK_GB")
                  .asDouble());
      nova("POST", specs, "{'extra_specs':{'resources:VGPU':'1'}}");
      assertThat(cloud.resolve(template).needs().hosts()).contains(Set.of());
    } finally {
      nova("DELETE", "/os-server-groups/" + group, "");
      nova("DELETE", "/flavors/fast", "");
      nova("POST", aggregate + "/action", "{'remove_host':{'host':'host2'}}");
      nova("DELETE", aggregate, "");
    }
  }

  @Test
  void anApplicationCredentialSeesAllButCreatesOnlyInItsOwnProject() {
    String credentials =
        "/users/%s/application_credentials"
            .formatted(keystone("GET", "/users?name=admin", "").at("/users/0/id").asText());
    JsonNode made =
        keystone(
                "POST",
                credentials,
                "{'application_credential':{'name':'%s'}}".formatted(UUID.randomUUID()))
            .path("application_credential");
    var bound =
        new OpenStackCloud(
            new OpenStackSettings(
                null,
                null,
                RealOpenStack.keystoneUrl(),
                made.path("id").asText(),
                made.path("secret").asText(),
                null,
                "internal",
                null,
                null));

    assertThat(bound.survey().hosts()).hasSize(3);
    VmTemplate own =
        new VmTemplate(
            "admin",
            "1",
            cloud.resolve(template).template().image(),
            "none",
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    assertThat(bound.resolve(own).size()).isEqualTo(new Size(4, 2 * GIB, 10 * GIB));
    assertThatThrownBy(() -> bound.resolve(template))
        .isInstanceOf(CloudRefusal.class)
        .hasMessageContaining("belongs to project admin");
  }

  @Test
  void aProjectWithoutARoleIsNamedWithTheRemedy() {
    VmTemplate stranger =
        new VmTemplate(
            "stranger",
            "1",
            "blank",
            "none",
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    assertThatThrownBy(() -> cloud.resolve(stranger))
        .hasMessageContaining("has no role in a project named \"stranger\"");
  }

  private static VmTemplate inShop(String flavor, Optional<String> group) {
    return new VmTemplate(
        "shop",
        flavor,
        "blank",
        "private",
        Optional.of("ops"),
        List.of("web"),
        Optional.of(USER_DATA),
        Optional.of("nova"),
        group);
  }
}
