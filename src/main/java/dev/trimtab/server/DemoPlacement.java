package dev.trimtab.server;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.placement.Reassigning;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** Rebalances the demo's cluster and deploys the example application. */
final class DemoPlacement {
  private static final String EXAMPLE = "app.yaml";

  private final PrintWriter out;
  private final Demo demo;
  private final DemoUsers users;
  private final Store store;
  private final byte[] manifest;

  DemoPlacement(Server server, PrintWriter out) throws IOException {
    this.out = out;
    this.demo = new Demo(server, out);
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.store = server.bean(Stores.class).independent();
    this.manifest = new ClassPathResource(EXAMPLE, DemoPlacement.class).getContentAsByteArray();
  }

  /** Returns false if a run stopped at an incident or the pause. */
  boolean run(boolean unattended) throws InterruptedException {
    RunStatus moves = demo.start(Reassigning.NAME, Map.of());
    if (!unattended) {
      leaveToTheApprover(moves, demo.follow(deploy(Method.DEFAULT)));
      return true;
    }
    if (!demo.carryOut(moves)) {
      return false;
    }
    compareMethods();
    return demo.carryOut(demo.follow(deploy(Method.DEFAULT)));
  }

  private void leaveToTheApprover(RunStatus... runs) throws InterruptedException {
    demo.printLogins();
    out.println(
        "Plans waiting: "
            + Stream.of(runs).filter(Demo::isProposed).count()
            + ". Open Tasklist, log in as approver, and answer them. Ctrl-C stops the demo.");
    demo.tellUntilStopped();
  }

  private void compareMethods() throws InterruptedException {
    out.println();
    out.println("The cluster's costs once " + EXAMPLE + " is deployed, as each method plans it:");
    for (Method method : Method.values()) {
      RunStatus run = demo.tryOut(deploy(method));
      out.printf(
          "  %-8s %s%n", method, run.planId().map(this::costsAfter).or(run::reason).orElse(""));
    }
    out.println(
        "Keeping an application together fills its hosts more. The default weighs both costs, so"
            + " another method may be ahead on one.");
    out.println();
  }

  private String costsAfter(String planId) {
    return store.overviews().of(planId).figures().stream()
        .map(DemoPlacement::inWords)
        .collect(Collectors.joining("   "));
  }

  private static String inWords(Figure cost) {
    return String.format(
        Locale.ROOT,
        "%s %4.0f %s",
        cost.what().toLowerCase(Locale.ROOT),
        cost.after(),
        cost.unit());
  }

  private String deploy(Method method) {
    return users.deploy(EXAMPLE, manifest, method);
  }
}
