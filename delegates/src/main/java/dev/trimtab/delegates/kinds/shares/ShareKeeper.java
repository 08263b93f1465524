package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.store.DueTime;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.upkeep.Starter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Samples what projects use, and asks to withdraw the quotas that no process looks after.
 *
 * @param loop writes in the starter's transaction, and {@code alone} in its own
 * @param askAgainAfter the least time between two requests for one quota
 */
public record ShareKeeper(
    Loop loop, Loop alone, Sharing kind, Processes processes, Duration askAgainAfter) {
  /** What the engine is doing about a project's share. */
  public interface Processes {
    /** Whether its review is withdrawing the quota, or waits to ask for that again. */
    boolean isWindingUp(String projectId);

    /** Whether a run of change-share is open. */
    boolean isChanging(String projectId, String cluster);
  }

  private static final Duration BETWEEN_SAMPLES = Duration.ofMinutes(5);

  /** A sample stands for the time since the last one, but not for all of a long outage. */
  private static final Duration LONGEST_GAP = Duration.ofDays(1);

  public Set<String> clusters() {
    return kind.clusters().keySet();
  }

  public void look(String cluster, Starter starter) {
    Instant now = loop.cluster(cluster).now();
    String chore = "share use in " + cluster;
    // Use goes by the cluster's clock, but a simulator's stands still while any plan waits.
    String search = "left quotas in " + cluster;
    if (!isDue(alone.store(), chore, now) && !isDue(alone.store(), search, alone.now())) {
      return;
    }
    List<Allotment> spaces = kind.site(cluster).list();
    alone
        .store()
        .write(() -> claim(alone.store(), chore, now, BETWEEN_SAMPLES))
        .ifPresent(gap -> spaces.forEach(space -> addUse(cluster, space, gap)));
    alone.store().write(() -> claim(alone.store(), search, alone.now(), BETWEEN_SAMPLES));
    spaces.stream()
        .filter(space -> !space.has(Resources.NONE))
        .flatMap(space -> projectOf(space).stream())
        .filter(project -> !isAttended(project, cluster))
        .forEach(project -> askToWithdraw(project.id(), cluster, starter));
  }

  /** An open task does not count, as its applicant may leave it open for ever. */
  private boolean isAttended(Project project, String cluster) {
    return Sharing.isEntitled(project, cluster)
        || (Sharing.isHome(project, cluster) && processes.isWindingUp(project.id()))
        || processes.isChanging(project.id(), cluster);
  }

  private void addUse(String cluster, Allotment space, Duration gap) {
    Optional<Project> project = projectOf(space).filter(found -> Sharing.isHome(found, cluster));
    project
        .flatMap(Project::grant)
        .map(Grant::used)
        .ifPresent(
            before -> {
              double cores = space.requested().cores();
              double hours = Collections.min(List.of(gap, LONGEST_GAP)).toSeconds() / 3600.0;
              Share after =
                  new Share(
                      Math.max(before.cores(), cores),
                      Math.max(before.memoryGib(), Quota.gibibytes(space.requested())),
                      before.coreHours() + cores * hours);
              if (!after.equals(before)) {
                kind.book().get().used(project.orElseThrow().id(), after);
              }
            });
  }

  /** Empty for a namespace of another installation, or one that only copies a label. */
  private Optional<Project> projectOf(Allotment space) {
    return space
        .project()
        .filter(id -> Quota.namespaceOf(id).equals(space.namespace()))
        .flatMap(kind.book().get()::find);
  }

  private void askToWithdraw(String id, String cluster, Starter starter) {
    String chore = "withdrawal of " + id + " in " + cluster;
    starter.startIf(
        () -> claim(loop.store(), chore, loop.now(), askAgainAfter).isPresent(),
        Sharing.NAME,
        new Options(
            Map.of(
                Sharing.PROJECT_ID,
                id,
                Sharing.CLUSTER,
                cluster,
                Sharing.CHANGE,
                Sharing.WITHDRAW)));
  }

  private static boolean isDue(Store store, String chore, Instant now) {
    return store.dueTimes().find(chore).filter(due -> due.dueAt().isAfter(now)).isEmpty();
  }

  /** The time since it was last done, if it is due and no other node has taken it. */
  private static Optional<Duration> claim(Store store, String chore, Instant now, Duration period) {
    store.take(Store.Turn.PROPOSE);
    if (!isDue(store, chore, now)) {
      return Optional.empty();
    }
    Instant last = store.dueTimes().find(chore).map(due -> due.dueAt().minus(period)).orElse(now);
    store.dueTimes().set(new DueTime(chore, period.toString(), now.plus(period)));
    return Optional.of(Duration.between(last, now));
  }
}
