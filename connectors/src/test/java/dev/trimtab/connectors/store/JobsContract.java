package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Scaling;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class JobsContract extends StoreFixture {
  private static final String CLUSTER = "lab";
  private static final Instant LATER = NOW.plusSeconds(3600);

  private final Jobs jobs = store.jobs();

  JobsContract(DataSource empty) {
    super(empty);
  }

  @Test
  void aJobIsDeferredOnlyWhileQueuedAndMatchedOnlyAsItWasRead() {
    StoredJob read = add("a");
    assertThat(read.order()).isEqualTo(order("a"));
    assertThat(jobs.hasNews(CLUSTER)).isTrue();
    jobs.explain(Map.of("a", "No room."));
    assertThat(jobs.hasNews(CLUSTER)).isFalse();

    assertThat(jobs.defer("a", LATER, 4)).isTrue();
    assertThat(jobs.match(read, "n1", LATER)).isFalse();
    assertThat(jobs.match(get("a"), "n1", NOW)).isFalse();
    assertThat(jobs.release("a")).isTrue();
    assertThat(jobs.match(read, "n1", NOW)).isTrue();
    assertThat(jobs.defer("a", LATER, 4)).isFalse();

    assertThat(jobs.counts(CLUSTER)).containsExactly(new Jobs.Count(JobState.MATCHED, 1, NOW));
    Page all = new Page(10, 0);
    assertThat(jobs.list(Optional.empty(), List.of(JobState.MATCHED), all)).hasSize(1);
    assertThat(jobs.list(Optional.of(CLUSTER), List.of(JobState.WAITING), all)).isEmpty();
  }

  @Test
  void onlyTheWaitForRoomCountsAsAWait() {
    add("deferred");
    add("crowded");
    jobs.setReady(List.of("deferred", "crowded"), NOW);
    jobs.match(get("crowded"), "n1", NOW.plusSeconds(90));
    jobs.defer("deferred", LATER, 1);
    jobs.match(get("deferred"), "n1", LATER);

    assertThat(store.jobHistory(CLUSTER).longestWait(NOW)).isEqualTo(90);
    assertThat(store.jobHistory(CLUSTER).longestWait(LATER)).isZero();
  }

  @Test
  void aJobGetsOneBatchIdAndOneDispatcherHasACluster() throws Exception {
    jobs.match(add("a"), "n1", NOW);
    StoredJob matched = get("a");

    assertThat(together(() -> jobs.setBatchId("a", "17"))).containsOnlyOnce(true);
    assertThat(jobs.requeue("a")).isFalse();
    assertThat(jobs.askToCancel("a", "Not wanted.")).isTrue();
    assertThat(jobs.inFlight(CLUSTER)).containsExactly(get("a"));
    assertThat(jobs.end(matched, new JobEnd(JobState.CANCELLED, "Unsent.", NOW))).isFalse();

    Dispatchers dispatchers = store.dispatchers();
    dispatchers.add(CLUSTER);
    dispatchers.add(CLUSTER);
    assertThat(together(() -> dispatchers.hold(CLUSTER, NOW, LATER))).containsOnlyOnce(true);
    assertThat(dispatchers.hold(CLUSTER, LATER, LATER.plusSeconds(30))).isTrue();
    assertThat(dispatchers.moveHold(CLUSTER, LATER, NOW)).isFalse();

    dispatchers.holdArrivals(CLUSTER, Optional.of(LATER));
    assertThat(dispatchers.arrivalsHeldUntil(CLUSTER, NOW)).contains(LATER);
    assertThat(dispatchers.arrivalsHeldUntil(CLUSTER, LATER)).isEmpty();
  }

  @Test
  void whatJobsTeachOutlivesTheStoreAndThePriorsOutliveTheJobs() {
    add("a");
    jobs.defer("a", NOW, 4);
    jobs.setStart("a", NOW, Optional.of("n1"));
    jobs.end(
        get("a"), new JobEnd(JobState.SUCCEEDED, "Done.", NOW.plusSeconds(40), Optional.of(0)));
    Finished onOneProcessor = new Finished(order("a").job(), 100);
    assertThat(get("a").finished()).contains(onOneProcessor);
    store.jobHistory(CLUSTER).learn(onOneProcessor, Map.of("tiles", 3.0));
    StoredJob next = add("b");

    JobHistory history = Store.independent(database).jobHistory(CLUSTER);
    assertThat(history.arrivals(NOW)).containsExactly(onOneProcessor);
    assertThat(history.runTimes(Map.of()).seconds(next.order().job())).isBetween(100L, 199L);
    assertThat(jobs.open(CLUSTER)).containsExactly(next);
    assertThat(jobs.countOpen(CLUSTER)).isOne();
    assertThat(jobs.toTell(CLUSTER)).containsExactly("a");

    history.deleteBefore(LATER);
    assertThat(jobs.unattended(CLUSTER)).hasSize(2);
    jobs.setAttended("a");
    history.deleteBefore(LATER);
    assertThat(jobs.find("a")).isEmpty();
    assertThat(history.priors(Map.of("tiles", 3.0)).byType()).isEqualTo(Map.of("tiles", 2.0));
  }

  private StoredJob add(String id) {
    jobs.add(order(id), Optional.empty());
    return get(id);
  }

  private StoredJob get(String id) {
    return jobs.find(id).orElseThrow();
  }

  private static JobTicket order(String id) {
    return new JobTicket(
        id,
        CLUSTER,
        "physics",
        "tiles",
        100,
        Map.of("scene", "it's \"north\""),
        0,
        Optional.of(LATER),
        "default",
        1,
        600,
        512,
        true,
        Optional.of(new Scaling(1, 8, 0.2)),
        NOW);
  }
}
