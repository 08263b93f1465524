package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.load.MeasuredLoad.Sample;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class MeasurementsContract extends StoreFixture {
  MeasurementsContract(DataSource empty) {
    super(empty);
  }

  @Test
  void aWatchedFileIsClaimedOnceForEachOfItsStates() {
    WatchedFiles watched = store.watchedFiles();
    WatchedFile grown = new WatchedFile("raw/a_b/w3.fits", 5760, 2);

    assertThat(watched.claim(List.of(new WatchedFile(grown.path(), 2880, 1)))).isTrue();
    assertThat(watched.claim(List.of(grown, new WatchedFile("raw/a-b/w3.fits", 1, 1)))).isTrue();
    assertThat(watched.claim(List.of(grown))).isFalse();
    assertThat(watched.under("raw/a_b/")).containsExactly(grown);
  }

  @Test
  void aHostKeepsItsNewestWattsOfEachFiveMinutes() {
    PowerReadings power = store.powerReadings("prod");
    var newer = new PowerReadings.Row("a", 899, 875.5, "DCMI", Optional.empty());
    var next = new PowerReadings.Row("a", 900, 870, "DCMI", Optional.of(56.0));
    var unread =
        new PowerReadings.Attempt("b", 900, Optional.empty(), Optional.empty(), Optional.of("No."));
    power.put(List.of(new PowerReadings.Row("a", 599, 1, "DCMI", Optional.empty())));
    power.put(List.of(next, new PowerReadings.Row("a", 600, 234, "DCMI", Optional.of(0.0))));
    power.put(List.of(newer));
    power.setAttempts(List.of(unread));
    power.deleteBefore(600);

    assertThat(power.between(0, 1200)).containsExactly(newer, next);
    assertThat(power.attempts()).containsExactly(unread);
    assertThat(store.powerReadings("other").between(0, 1200)).isEmpty();
  }

  @Test
  void aPeriodOfWattsIsClaimedOnceThoughClocksDiffer() {
    PowerReadings power = store.powerReadings("prod");
    power.setUp();
    LongPredicate claim =
        period ->
            store.writeUnflushed(
                () -> {
                  power.lock();
                  return power.claim(period);
                });

    assertThat(LongStream.generate(() -> 900).limit(8).parallel().filter(claim)).hasSize(1);
    assertThat(claim.test(600)).isFalse();
    assertThat(claim.test(90_000)).isTrue();
    assertThat(claim.test(1200)).isTrue();
  }

  @Test
  void aWorkersReportsAddUpWithinFiveMinutes() {
    WorkerLoads loads = store.workerLoads();
    loads.add("prod", NOW.minusSeconds(1), new LoadReport("one", 15, 1, 100, List.of()));
    loads.add("prod", NOW, new LoadReport("one", 15, 3, 700, List.of()));
    loads.add("prod", NOW.plusSeconds(299), new LoadReport("one", 15, 12, 400, List.of()));
    loads.deleteBefore("prod", NOW);

    assertThat(loads.between("prod", Instant.EPOCH, NOW.plusSeconds(300)).samples())
        .containsExactly(
            new Sample(NOW.getEpochSecond(), new LoadReport("one", 30, 15, 700, List.of())));
  }

  @Test
  void observationsWaitWithTheirTagsAndGoWithTheirRun() {
    StoredObservations observations = store.observations();
    store.runs().add("night", "preprocess", Optional.empty(), "watcher", Run.NO_CLUSTER, NOW);
    for (String id : List.of("a", "b")) {
      observations.add(id, "night", id.charAt(0), "{}", Map.of("OBJECT", id));
    }
    observations.handBack("a", "first");
    observations.publish("a", "out/a.fits");
    assertThat(observations.waitingTags()).containsExactly(Map.of("OBJECT", "b"));

    observations.cancel("night", "Cancelled.");
    assertThat(observations.ofRun("night"))
        .map(StoredObservation::state)
        .containsExactly(StoredObservation.State.PUBLISHED, StoredObservation.State.CANCELLED);

    store.runs().end("night", false, "Cancelled.", NOW);
    store.runs().deleteBare("watcher", NOW.plusSeconds(1));
    assertThat(observations.count("night")).isZero();
  }

  @Test
  void aModelIsReplacedOnlyFromTheVersionThatWasRead() {
    String weights = "7".repeat(3_000_000);
    store.models().add("prod", "auto", Instant.EPOCH);
    StoredModel untrained = store.models().all().get(0);

    assertThat(store.models().replace(untrained, weights, "{}", NOW)).isTrue();
    assertThat(store.models().replace(untrained, "late", "{}", NOW)).isFalse();
    assertThat(store.models().postponeCheck(untrained, NOW)).isTrue();
    assertThat(store.models().postponeCheck(untrained, NOW)).isFalse();
    assertThat(store.models().weights(store.models().find("prod", "auto").orElseThrow()))
        .contains(weights);
  }
}
