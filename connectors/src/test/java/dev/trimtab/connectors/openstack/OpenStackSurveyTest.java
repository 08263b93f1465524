package dev.trimtab.connectors.openstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.openstack.MockOpenStack.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts a, b and c are in zone one, and d is in zone two. Host c shares a pool of disk. */
class OpenStackSurveyTest {
  private static final double GIB = 1 << 30;
  private static final String IMAGE = "99999999-2222-4333-8444-555555555555";
  private static final String PROVIDERS = "/placement/resource_providers";
  private static final String DISK =
      "'DISK_GB':{'total':%d,'reserved':10,'allocation_ratio':1.0,'max_unit':500}";
  private static final String FLAVOR =
      "{'id':'1','name':'small','vcpus':2,'ram':1024,'disk':20,'ephemeral':5,'swap':1025,'extra_specs':{%s}}";

  private final MockOpenStack mock = new MockOpenStack();
  private final List<String> servers = new ArrayList<>();

  @BeforeEach
  void describeTheCloud() {
    mock.on(
        "/compute/os-services",
        """
        {'services':[{'host':'a','zone':'one','state':'up','status':'enabled'}, {'host':'b','zone':'one','state':'up','status':'disabled'},
          {'host':'c','zone':'one','state':'up','status':'enabled'}, {'host':'d','zone':'two','state':'down','status':'enabled'},
          {'host':'metal','zone':'one','state':'up','status':'enabled'}]}\
        """);
    String hypervisor = "{'id':'rp-%s','hypervisor_type':'%s','service':{'host':'%1$s'}}";
    List<String> hypervisors = new ArrayList<>(List.of(hypervisor.formatted("metal", "ironic")));
    for (String host : List.of("a", "b", "c", "d")) {
      hypervisors.add(hypervisor.formatted(host, "QEMU"));
      mock.on(
          PROVIDERS + "/rp-" + host + "/inventories",
          """
          {'inventories':{'VCPU':{'total':16,'reserved':2,'allocation_ratio':4.0,'max_unit':16},
            'MEMORY_MB':{'total':65536,'reserved':4096,'allocation_ratio':1.0,'max_unit':32768}%s}}\
          """
              .formatted(host.equals("c") ? "" : "," + DISK.formatted(100)));
      mock.on(PROVIDERS + "/rp-" + host + "/usages", "{'usages':{'VCPU':6,'MEMORY_MB':2048}}");
    }
    mock.on("/compute/os-hypervisors/detail", "{'hypervisors':" + hypervisors + "}");
    mock.on(PROVIDERS + "/pool/inventories", "{'inventories':{" + DISK.formatted(9000) + "}}");
    mock.on(PROVIDERS + "/pool/usages", "{'usages':{'DISK_GB':70}}");
    mock.on(PROVIDERS + "/pool/aggregates", "{'aggregates':['ceph']}");
    Map<String, String> found =
        Map.of(
            "required=MISC_SHARES_VIA_AGGREGATE",
            "pool",
            "member_of=in:ceph",
            "rp-c",
            "required=HW_CPU_X86_AVX2",
            "rp-b");
    mock.on(
        PROVIDERS,
        request ->
            found.containsKey(request.query())
                ? new Reply(
                    200,
                    "{'resource_providers':[{'root_provider_uuid':'%s'}]}"
                        .formatted(found.get(request.query())))
                : new Reply(400, "{}"));
    mock.on("/compute/servers/detail", request -> new Reply(200, "{'servers':" + servers + "}"));
    mock.on("/compute/os-aggregates", "{'aggregates':[]}");
    mock.on("/compute/os-server-groups", "{'server_groups':[]}");
    mock.on("/compute/os-migrations", "{'migrations':[]}");
    mock.on("/image/v2/images", "{'images':[]}");
    mock.on("/v3/projects", "{'projects':[{'id':'p1','name':'shop'}]}");
  }

  @AfterEach
  void stop() {
    mock.close();
  }

  @Test
  void capacityIsPlacementsWithSharedDisksAndWithoutBareMetal() {
    List<Host> hosts = survey().hosts();

    assertThat(hosts)
        .extracting(Host::status)
        .containsExactly(
            Host.Status.OPEN, Host.Status.DISABLED, Host.Status.OPEN, Host.Status.DOWN);
    assertThat(hosts.get(0).capacity()).isEqualTo(new Size(56, 60 * GIB, 90 * GIB));
    assertThat(hosts.get(2))
        .isEqualTo(
            new Host(
                "c",
                16,
                new Size(56, 60 * GIB, 8990 * GIB),
                new Size(6, 2 * GIB, 70 * GIB),
                new Size(16, 32 * GIB, 500 * GIB),
                Optional.of("one"),
                Host.Status.OPEN));
  }

  @Test
  void aRootDiskOnAVolumeTakesNoneOfTheHosts() {
    add("", "");
    add("", "'image':''");

    assertThat(survey().vms())
        .extracting(vm -> vm.size().diskBytes() / GIB)
        .containsExactly(27.0, 7.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | `` | a b c
          'aggregate_instance_extra_specs:ssd':'true' | 'ssd':'false, true' | a
          'aggregate_instance_extra_specs:ssd':'true' | `` | ``
          'generation':'>= 10' | 'generation':'11' | a
          'generation':'>= 10' | 'generation':'9' | ``
          'generation':'>= 10' | 'generation':'new' | ``
          'cpu':'<or> amd <or> arm' | 'cpu':'arm' | a
          'hide_hypervisor_id':'true', 'hw:cpu_cores':'2' | 'ssd':'true' | a b c
          `` | 'filter_tenant_id':'p2' | b c
          `` | 'filter_tenant_id':'p2', 'filter_tenant_id2':'p3,p1' | a
          'trait:HW_CPU_X86_AVX2':'required' | `` | b
          'trait:HW_CPU_X86_AVX2':'forbidden' | `` | a c
          'trait:CUSTOM_UNHEARD_OF':'required' | `` | ``
          `` | 'trait:CUSTOM_LICENSED':'required' | b c
          """)
  void aVmStaysInItsZoneAndKeepsToTheAggregateOfHostA(String specs, String metadata, String hosts) {
    mock.on(
        "/compute/os-aggregates",
        "{'aggregates':[{'hosts':['a'],'metadata':{%s}}]}".formatted(metadata));
    add(specs, "");

    assertThat(String.join(" ", new TreeSet<>(survey().vms().get(0).needs().hosts().orElseThrow())))
        .isEqualTo(hosts);
  }

  @Test
  void anImagesTraitsCountToo() {
    mock.on(
        "/image/v2/images",
        "{'images':[{'id':'%s','size':null,'trait:HW_CPU_X86_AVX2':'required'}]}".formatted(IMAGE));
    add("", "");

    assertThat(survey().vms().get(0).needs().hosts()).contains(Set.of("b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | 'metadata':{'trimtab:migrate':'false'} | opted out
          `` | 'metadata':{'optimize':'False'} | opted out
          'resources:VGPU':'0' | 'metadata':{'optimize':'True'} | free to move
          'pci_passthrough:alias':'a100:1' | `` | PCI device
          'resources1:VGPU':'1' | `` | virtual GPU
          'hw:cpu_policy':'dedicated' | `` | dedicated CPUs
          `` | 'status':'SHUTOFF' | SHUTOFF
          `` | 'OS-EXT-STS:task_state':'image_snapshot' | busy: image snapshot
          `` | 'OS-EXT-SRV-ATTR:host':'d' | host is down
          """)
  void aVmSaysWhyItCannotMove(String specs, String fields, String words) {
    add(specs, fields);

    assertThat(survey().vms().get(0).whyFixed().orElse("free to move")).contains(words);
  }

  @Test
  void namesAreUniqueShortAndOnOneLineAndManyVmsTakeNoMoreCalls() {
    add("", "'name':'a/b\\n" + "x".repeat(200) + "'");
    add("", "'OS-EXT-SRV-ATTR:host':null");
    survey();
    int calls = mock.requests("/").size();
    IntStream.range(0, 50).forEach(i -> add("", "'id':'ffffffff-%02d'".formatted(i)));

    List<Vm> vms = survey().vms();

    assertThat(vms)
        .extracting(Vm::name)
        .hasSize(51)
        .doesNotHaveDuplicates()
        .startsWith(
            "shop/a_b_" + "x".repeat(56) + "~00000000",
            "shop/web~ffffffff",
            "shop/web~ffffffff-01");
    assertThat(vms.get(1).needs().hosts().get()).isSameAs(vms.get(2).needs().hosts().get());
    assertThat(mock.requests("/")).hasSize(2 * calls);
  }

  @Test
  void groupsAreReadPastAShortPage() {
    add("", "'id':'member'");
    String page = "{'server_groups':[{'id':'%s','policy':'affinity','rules':{},'members':['%s']}]}";
    mock.on(
        "/compute/os-server-groups",
        new Reply(200, page.formatted("g1", "other")),
        new Reply(200, page.formatted("g2", "member")),
        new Reply(200, "{'server_groups':[]}"));

    assertThat(survey().vms().get(0).needs().group())
        .contains(new Group("g2", Group.Policy.AFFINITY, 1));
  }

  @Test
  void aTemplatesNamesNeverFindAnotherProjectsThings() {
    VmTemplate template =
        new VmTemplate(
            "ops",
            "small",
            "debian",
            "net",
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    String image = "{'id':'%s','name':'debian','status':'active','owner':'p9','visibility':'%s'}";
    mock.on("/compute/flavors/detail", "{'flavors':[" + FLAVOR.formatted("") + "]}");
    mock.on(
        "/compute/limits",
        "{'limits':{'absolute':{'maxTotalInstances':-1,'totalInstancesUsed':3,'maxTotalCores':20,'totalCoresUsed':24,'maxTotalRAMSize':4096,'totalRAMUsed':1024}}}");
    mock.on(
        "/image/v2/images",
        "{'images':[%s,%s]}"
            .formatted(image.formatted("theirs", "community"), image.formatted("ours", "public")));
    mock.on(
        "/network/v2.0/networks",
        "{'networks':[{'id':'theirs','name':'net','tenant_id':'p9'},{'id':'ours','name':'net','tenant_id':'p0'}]}");

    Blueprint blueprint = mock.cloud().resolve(template);

    assertThat(List.of(blueprint.template().image(), blueprint.template().network()))
        .containsOnly("ours");
    assertThat(blueprint.quota())
        .isEqualTo(new Blueprint.Quota(Double.POSITIVE_INFINITY, 0, 3 * GIB));
    mock.on(
        "/image/v2/images",
        "{'images':[%s,%s]}"
            .formatted(image.formatted("i1", "public"), image.formatted("i2", "public")));
    assertThatThrownBy(() -> mock.cloud().resolve(template))
        .isInstanceOf(CloudRefusal.class)
        .hasMessageEndingWith("Give its id: i1 or i2.");
  }

  @Test
  void aFailedBuildHasTheCauseThatTheListLeavesOut() {
    String failed =
        "{'id':'"
            + IMAGE
            + "','name':'web','tenant_id':'p0','status':'ERROR','created':'2026-01-01T00:00:00Z'%s}";
    mock.on("/compute/servers/detail", "{'servers':[" + failed.formatted("") + "]}");
    mock.on(
        "/compute/servers/" + IMAGE,
        "{'server':" + failed.formatted(",'fault':{'message':'No valid host was found.'}") + "}");
    VmTemplate template =
        new VmTemplate(
            "ops",
            "f",
            "i",
            "none",
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());

    assertThat(mock.cloud().created(template, "key").get(0).fault())
        .contains("No valid host was found.");
  }

  /** The later of two fields of one name wins. */
  private void add(String specs, String fields) {
    servers.add(
        """
        {'id':'%08d-0000','name':'web','tenant_id':'p1','status':'ACTIVE','created':'2026-01-01T00:00:00Z','locked':false,
          'OS-EXT-SRV-ATTR:host':'a','OS-EXT-STS:power_state':1,'image':{'id':'%s'},'flavor':%s%s}\
        """
            .formatted(
                servers.size(),
                IMAGE,
                FLAVOR.formatted(specs),
                fields.isEmpty() ? "" : "," + fields));
  }

  private Inventory survey() {
    return mock.cloud().survey();
  }
}
