package dev.trimtab.delegates.kinds.vms.creating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.Catalogue;
import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.SimulatedSites;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the simulator's own templates cannot show: user data, ids, and settings that change. */
class CreatingTest {
  private static final String SECRET = "#cloud-config password: hunter2";
  private static final VmTemplate WEB =
      Catalogue.TEMPLATES.get("small").with("small", "latest").withUserData(Optional.of(SECRET));

  private static Store store;

  private final List<VmTemplate> sent = new ArrayList<>();
  private SimulatedCluster cluster;
  private String latest = "ubuntu-24.04";
  private boolean locked;

  @BeforeAll
  static void openStore() {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL("jdbc:h2:mem:creating;DB_CLOSE_DELAY=-1");
    Store.migrate(source);
    store = Store.independent(source);
  }

  @BeforeEach
  void openCloud(@TempDir Path folder) {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Test
  void theApprovedImageAndTheUserDataReachTheCloudAndTheUserDataNoPlan() {
    Proposal<NewVm> proposal = plan(WEB);
    String stored =
        Json.write(proposal.actions()) + Json.write(proposal.presenter().of(Set.of("demo/web")));
    assertThat(stored)
        .contains("latest (id ubuntu-24.04)", "Estimated from flavours")
        .doesNotContain("hunter2");
    latest = "debian-12";

    Change<NewVm> change = proposal.actions().get(0).change();
    kind(WEB).actuator("cloud").start(change, "first");
    kind(WEB).actuator("cloud").start(change, "again");

    assertThat(sent).containsExactly(WEB.with("small", "ubuntu-24.04"));
  }

  @Test
  void aTemplateThatChangedSinceIsDrift() {
    Change<NewVm> change = plan(WEB).actions().get(0).change();
    assertThat(kind(WEB).recheck("cloud", List.of(change), cluster.now())).isEmpty();

    for (VmTemplate changed :
        List.of(WEB.withUserData(Optional.of(SECRET + "!")), WEB.with("large", "latest"))) {
      assertThat(kind(changed).recheck("cloud", List.of(change), cluster.now()))
          .extracting(Skip::reason)
          .containsExactly(change.after().recipe().drift());
      assertThat(kind(changed).actuator("cloud").start(change, "key"))
          .isInstanceOf(Progress.Failed.class);
    }
    assertThat(sent).isEmpty();
  }

  @Test
  void anUndoNeverDeletesAVmThatHasComeUp() {
    Change<NewVm> change = plan(WEB).actions().get(0).change();
    var maker = kind(WEB).actuator("cloud");
    maker.start(change, "key");
    cluster.advance(Duration.ofMinutes(1));

    assertThat(maker.callOff(change, "key")).isFalse();
    assertThat(maker.undo(change, "key")).isInstanceOf(Progress.Failed.class);
    assertThat(maker.poll(change, "key")).isInstanceOf(Progress.Done.class);
  }

  @Test
  void whatTheCloudWillNotDeleteIsLeftToTheLoopsUndoWhichReportsIt() {
    Change<NewVm> change = plan(WEB).actions().get(0).change();
    var maker = kind(WEB).actuator("cloud");
    cluster.cloud().faults().afflictNext(Fate.BUILD_FAILS, 1);
    maker.start(change, "key");
    cluster.advance(Duration.ofMinutes(1));
    locked = true;

    assertThat(maker.poll(change, "key").toString())
        .contains("not be built")
        .doesNotContain("deleted");
    assertThat(maker.inspect(change)).isEqualTo(new Inspection.AlreadyDone());
    assertThat(maker.undo(change, "key")).isEqualTo(new Progress.Failed("It is locked."));
  }

  private Proposal<NewVm> plan(VmTemplate template) {
    Brief<Prospect, NewVm> brief =
        kind(template).brief("cloud", new Options(Map.of("name", "web", "template", "web")));
    return brief
        .planner()
        .plan(
            brief.observer().apply(cluster.now()),
            new Limits(LimitPolicy.DEFAULT, cluster.now(), List.of()),
            Budget.DEFAULT);
  }

  /** With this one template, and no measure of its VMs' load. */
  private Creating kind(VmTemplate template) {
    CloudSite usual = SimulatedSites.cloud("cloud", cluster);
    CloudSite site =
        new CloudSite(
            "cloud",
            withAnAlias(),
            usual.meter(),
            Optional.empty(),
            usual.clock(),
            usual.ratings(),
            Map.of("web", template));
    return new Creating(
        new Fleets(List.of(site), store, Duration.ofHours(2)),
        store,
        InstantSource.system(),
        Model.LAST,
        Duration.ofMinutes(30));
  }

  /** The cloud, with an image named "latest". It notes what it is asked to create. */
  private VmCloud withAnAlias() {
    return (VmCloud)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {VmCloud.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("create")) {
                sent.add((VmTemplate) arguments[0]);
              }
              if (locked && method.getName().equals("delete")) {
                throw new CloudRefusal("It is locked.");
              }
              return method.getName().equals("resolve")
                  ? resolve((VmTemplate) arguments[0])
                  : method.invoke(cluster.cloud(), arguments);
            });
  }

  private Blueprint resolve(VmTemplate template) {
    String image = template.image().equals("latest") ? latest : template.image();
    return cluster.cloud().resolve(template.with(template.flavor(), image));
  }
}
