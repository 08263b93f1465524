package dev.trimtab.server;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.kinds.vms.migrating.Migrating;
import dev.trimtab.delegates.power.CloudSite;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The usual demo: it right-sizes containers, and beside that tends the cloud and the batch nodes.
 */
final class DemoCloud {
  private static final Set<String> KINDS = Set.of(Migrating.NAME, Creating.NAME);
  private static final String ROW = "%-13s %16s %16s %16s%n";

  /** The cloud at one moment. */
  private record Look(Inventory inventory, Map<String, PowerReading> watts) {
    String of(String host) {
      long vms = inventory.vms().stream().filter(vm -> vm.host().equals(host)).count();
      return "%s, %2d VMs"
          .formatted(
              watts.get(host) instanceof PowerReading.Known known
                  ? inWords(known.watts())
                  : "unknown",
              vms);
    }
  }

  private final Server server;
  private final PrintWriter out;
  private final DemoUsers users;
  private final CloudSite site;
  private final DemoBatch batch;

  DemoCloud(Server server, PrintWriter out) {
    this.server = server;
    this.out = out;
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.site = server.bean(Clusters.class).cloudSite("demo");
    this.batch = new DemoBatch(server, out);
  }

  /** Returns false if a run stopped at an incident or the pause. */
  boolean run(boolean unattended) throws InterruptedException {
    if (unattended) {
      return runUnattended();
    }
    runUntilStopped();
    return true;
  }

  /** The other plans and the projects are made while the containers' models are trained. */
  private void runUntilStopped() throws InterruptedException {
    Demo demo = new Demo(server, out);
    demo.standStill();
    CompletableFuture<String> projects =
        CompletableFuture.supplyAsync(new DemoProjects(server)::prepare);
    String migration = users.start(Migrating.NAME, Map.of());
    batch.ask();
    demo.prepare(true);
    RunStatus moves = demo.follow(migration);
    String batchHint = batch.awaitQuestions();
    String projectsHint = projects.join();
    demo.invite(
        "A plan to resize containers",
        demo.propose(),
        "To create a VM, start Create VMs with the template small, medium or large.",
        Demo.isProposed(moves)
            ? "A host is over its power limit, and a plan to migrate VMs off it is waiting."
            : moves.reason().orElse(""),
        batchHint,
        projectsHint);
    demo.tellUntilStopped(batch::submitOnceGranted);
  }

  /** The plans are applied side by side, and told one after the other. */
  private boolean runUnattended() throws InterruptedException {
    Demo containers =
        new Demo(server, out, kind -> !KINDS.contains(kind) && !DemoBatch.KINDS.contains(kind));
    Demo migrations = new Demo(server, out, Migrating.NAME::equals);
    Demo creation = new Demo(server, out, Creating.NAME::equals);
    containers.standStill();
    Look before = look();
    String name = "vm-" + (before.inventory().vms().size() + 1);
    String migrate = users.start(Migrating.NAME, Map.of());
    String create = users.start(Creating.NAME, Map.of("name", name, "template", "medium"));
    batch.ask();
    batch.approveEpoch();
    containers.prepare(true);
    RunStatus resize = containers.propose();
    migrations.approve(migrations.await(migrate));
    creation.approve(creation.await(create));
    batch.dispatchJobs();
    boolean ended = containers.carryOut(resize);
    ended &= tell(migrations, migrate);
    ended &= tell(creation, create);
    printWatts(before, look());
    return batch.finish() && ended;
  }

  private boolean tell(Demo teller, String runId) throws InterruptedException {
    out.println();
    RunStatus run = teller.follow(runId);
    // The ledger has told how a plan ended.
    if (run.planId().isEmpty() || run.endedAt().isEmpty()) {
      out.println(run.reason().orElse(""));
    }
    return run.endedAt().isPresent();
  }

  private Look look() {
    Inventory inventory = site.cloud().survey();
    return new Look(inventory, site.meter().read(hosts(inventory)));
  }

  private void printWatts(Look before, Look after) {
    out.println();
    out.printf(ROW, "Host", "limit", "before", "after");
    for (String host : hosts(after.inventory())) {
      out.printf(
          ROW, host, inWords(site.ratings().limitWatts(host)), before.of(host), after.of(host));
    }
  }

  private static List<String> hosts(Inventory inventory) {
    return inventory.hosts().stream().map(Host::name).toList();
  }

  private static String inWords(double watts) {
    return String.format(Locale.ROOT, "%.0f W", watts);
  }
}
