package dev.trimtab.delegates.watching;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.upkeep.Starter;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.observations.Folders;
import dev.trimtab.delegates.observations.Observatory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real files and a real store, on a clock that the test moves. */
class WatcherTest {
  private static final int SETTLE = 10;
  private static final int PATIENCE = 100;

  private static Store store;
  private static byte[] whole;

  @TempDir private Path root;
  private final String name = "raw-" + UUID.randomUUID();
  private final List<String> runs = new ArrayList<>();
  private Instant now = Instant.EPOCH;
  private Watcher watcher;
  private Starter starter =
      (claim, process, variables) -> {
        if (claim.getAsBoolean()) {
          assertThat(variables.get("scale")).contains("jy");
          runs.add(variables.require("input").replace(name + "/", "").replace('\n', ' '));
        }
      };

  @BeforeAll
  static void prepare(@TempDir Path folder) throws IOException {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    Store.migrate(source);
    store = Store.independent(source);
    whole = Files.readAllBytes(new GeneratedObservation(1).write(folder.resolve("whole.fits")));
  }

  @BeforeEach
  void watch() {
    watcher = watcher(Together.BANKS);
  }

  @Test
  void aFileGetsOneRunAcrossLooksNodesAndRestarts() throws IOException {
    Watcher otherNode = watcher(Together.BANKS);
    arrive("night/a.fits");
    otherNode.look(starter);
    pass(SETTLE - 1);
    assertThat(runs).isEmpty();
    pass(1);
    otherNode.look(starter);
    watcher = watcher(Together.BANKS);
    pass(2 * PATIENCE);
    assertThat(runs).containsExactly("night/a.fits");
  }

  @Test
  void aSlowCopyWithAnOldTimeIsWaitedForThroughItsStalls() throws IOException {
    int piece = whole.length / 5 + 1;
    for (int from = 0; from < whole.length; from += piece) {
      assertThat(runs).isEmpty();
      byte[] bytes = Arrays.copyOfRange(whole, from, Math.min(whole.length, from + piece));
      Files.write(root.resolve("a.fits"), bytes, CREATE, APPEND);
      Files.setLastModifiedTime(root.resolve("a.fits"), FileTime.fromMillis(0));
      pass(PATIENCE - 1);
    }
    assertThat(runs).containsExactly("a.fits");
  }

  @Test
  void aCopyThatDiedGetsItsRunLateAndAnotherOnceItIsMended() throws IOException {
    Files.write(root.resolve("a.fits"), Arrays.copyOf(whole, whole.length / 2));
    pass(PATIENCE - 1);
    assertThat(runs).isEmpty();
    assertThat(watcher.probe().detail()).contains("of which 1 are incomplete");
    pass(PATIENCE);
    assertThat(runs).containsExactly("a.fits");
    arrive("a.fits");
    pass(SETTLE + 1);
    assertThat(runs).containsExactly("a.fits", "a.fits");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".a.fits",
        "._a.fits",
        ".a.fits.Xy12Zq",
        "a.fits.part",
        "a.tmp.fits",
        "~a.fits",
        "a.fits.md5",
        ".staging/a.fits",
        "night.tmp/a.fits"
      })
  void aTemporaryOrHiddenFileIsTakenOnlyUnderItsFinalName(String temporary) throws IOException {
    arrive(temporary);
    pass(2 * PATIENCE);
    assertThat(runs).isEmpty();
    Files.move(root.resolve(temporary), root.resolve("a.fits"));
    pass(SETTLE + PATIENCE);
    assertThat(runs).containsExactly("a.fits");
  }

  @Test
  void banksThatArriveOneAfterAnotherShareARun() throws IOException {
    arrive("x.A.fits");
    arrive("y.A.fits");
    pass(SETTLE - 1);
    arrive("x.B.fits");
    arrive(".x.C.fits.Xy12Zq");
    pass(5 * SETTLE);
    Files.move(root.resolve(".x.C.fits.Xy12Zq"), root.resolve("x.C.fits"));
    pass(SETTLE + 4);
    assertThat(runs).containsExactly("y.A.fits", "x.A.fits x.B.fits x.C.fits");

    Files.delete(root.resolve("x.B.fits"));
    pass(2 * PATIENCE);
    assertThat(runs).hasSize(2);
    arrive("y.B.fits");
    pass(SETTLE);
    assertThat(runs).endsWith("y.A.fits y.B.fits");
  }

  @Test
  void aDirectoryCanBeOneObservation() throws IOException {
    watcher = watcher(Together.FOLDER);
    arrive("one/on.fits");
    arrive("two/on.fits");
    pass(SETTLE - 1);
    arrive("one/off.fits");
    pass(SETTLE);
    assertThat(runs).containsExactly("two/on.fits", "one/off.fits one/on.fits");
  }

  @Test
  void aMissingMountShowsInTheProbeAndRepeatsNothing(@TempDir Path elsewhere) throws IOException {
    arrive("a.fits");
    pass(SETTLE);
    Files.move(root, elsewhere.resolve("away"));
    pass(SETTLE);
    assertThat(watcher.probe().healthy()).isFalse();
    Files.move(elsewhere.resolve("away"), root);
    pass(2 * PATIENCE);
    assertThat(watcher.probe().healthy()).isTrue();
    assertThat(runs).containsExactly("a.fits");
  }

  @Test
  void aRefusedFileShowsInTheProbeAndHoldsUpNoOther() throws IOException {
    Starter accepting = starter;
    starter =
        (claim, process, variables) -> {
          if (variables.require("input").endsWith("a.fits")) {
            throw new IllegalStateException(Refusal.invalid("Its name is too long."));
          }
          accepting.startIf(claim, process, variables);
        };
    arrive("a.fits");
    arrive("b.fits");
    pass(2 * SETTLE);
    assertThat(runs).containsExactly("b.fits");
    assertThat(watcher.probe().detail()).contains("Its name is too long.");
  }

  private Watcher watcher(Together together) {
    return new Watcher(
        new Watch(
            "in",
            FolderPath.parse(name),
            together,
            Duration.ofSeconds(1),
            Duration.ofSeconds(SETTLE),
            Duration.ofSeconds(PATIENCE),
            new Options(Map.of("scale", "jy"))),
        new Observatory(
            new Folders(Map.of(name, root)),
            new Folders(Map.of()),
            new Telescopes(Map.of()),
            QualityPolicy.DEFAULT),
        store,
        () -> now);
  }

  private void arrive(String path) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.write(root.resolve(path), whole);
  }

  private void pass(int seconds) {
    watcher.look(starter);
    for (int second = 0; second < seconds; second++) {
      now = now.plusSeconds(1);
      watcher.look(starter);
    }
  }
}
