package dev.trimtab.delegates.watching;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    assertThat(runs).endsWith("y.B.fits").hasSize(3);
  }

  @Test
  void aNodeThatMissedTheFirstBanksRunTakesOnlyTheLateBank() throws IOException {
    Watcher otherNode = watcher(Together.BANKS);
    otherNode.look(starter);
    arrive("x.A.fits");
    pass(SETTLE);
    arrive("x.B.fits");
    watcher = otherNode;
    pass(2 * PATIENCE);
    assertThat(runs).containsExactly("x.A.fits", "x.B.fits");
  }

  @Test
  void lateFilesTooManyToListLeaveOutTheOldOnes() throws IOException {
    watcher = watcher(Together.FOLDER);
    arrive("old.fits");
    pass(SETTLE);
    List<String> all = new ArrayList<>(List.of("old.fits"));
    for (int n = 0; n < 10; n++) {
      all.add(n + "x".repeat(200) + ".fits");
      new GeneratedObservation(2 + n).write(root.resolve(all.get(n + 1)));
    }
    pass(SETTLE);
    assertThat(runs).isEqualTo(all);
  }

  @Test
  void scansInFilesOfAnyNameFindTheirPartners() throws IOException {
    Files.write(root.resolve("on.fits"), scans(1, 0, 1));
    Files.write(root.resolve("stranger.fits"), scans(2, 1, 2));
    pass(3 * SETTLE);
    Files.write(root.resolve("off.fits"), scans(1, 1, 2));
    pass(SETTLE);
    assertThat(runs).containsExactly("off.fits on.fits");
    pass(2 * PATIENCE);
    assertThat(runs).containsExactly("off.fits on.fits", "stranger.fits");
  }

  @Test
  void aFileThatEndsWithinAPairWaitsForTheNext() throws IOException {
    Files.write(root.resolve("1.fits"), scans(1, 0, 3));
    pass(3 * SETTLE);
    Files.write(root.resolve("2.fits"), scans(1, 3, 4));
    pass(2 * PATIENCE);
    assertThat(runs).containsExactly("1.fits 2.fits");
  }

  @Test
  void aFileWhoseRunGaveNothingJoinsItsLatePartner() throws IOException {
    watcher = watcher(Together.FOLDER);
    Files.write(root.resolve("on.fits"), scans(1, 0, 1));
    pass(PATIENCE);
    Files.write(root.resolve("off.fits"), scans(1, 1, 2));
    pass(SETTLE);
    assertThat(runs).containsExactly("on.fits", "off.fits on.fits");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 55, 70, 85})
  void aCopyOfFullSizeWaitsWhileItEndsInZeros(int percent) throws IOException {
    byte[] all = scans(1, 0, 4);
    byte[] begun = Arrays.copyOf(all, all.length * percent / 100);
    Files.write(root.resolve("a.fits"), Arrays.copyOf(begun, all.length));
    pass(PATIENCE - 1);
    assertThat(runs).isEmpty();
    Files.write(root.resolve("a.fits"), all);
    Files.setLastModifiedTime(root.resolve("a.fits"), FileTime.fromMillis(0));
    pass(SETTLE);
    assertThat(runs).containsExactly("a.fits");
  }

  @Test
  void aStalledBankHoldsUpTheOthers() throws IOException {
    arrive("x.A.fits");
    Files.write(root.resolve("x.B.fits"), Arrays.copyOf(whole, whole.length / 2));
    pass(PATIENCE - 1);
    assertThat(runs).isEmpty();
    pass(1);
    assertThat(runs).containsExactly("x.A.fits x.B.fits");
  }

  @Test
  void aFileThatCannotBecomeFitsIsNotWaitedFor() throws IOException {
    Files.writeString(root.resolve("page.fits"), "<html>Not found</html>");
    Files.createFile(root.resolve("empty.fits"));
    pass(SETTLE);
    assertThat(runs).containsExactly("page.fits");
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
            new Options(Map.of("scale", "jy", "tau", "0.01"))),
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

  /** A file with some of the four scans of two pairs. */
  private byte[] scans(long seed, int from, int to) throws IOException {
    Path both = new GeneratedObservation(seed).pairs(2).write(root.resolve(".both"));
    String text = Files.readString(both, ISO_8859_1);
    Files.delete(both);
    Matcher size =
        Pattern.compile("NAXIS1  = +(\\d+).*?NAXIS2  = ( *\\d+).*?END {77}").matcher(text);
    assertThat(size.find()).isTrue();
    int rows = Integer.parseInt(size.group(2).strip()) / 4;
    int scan = rows * Integer.parseInt(size.group(1));
    int data = wholeBlocks(size.end());
    String cut =
        text.substring(0, size.start(2))
            + "%20d".formatted(rows * (to - from))
            + text.substring(size.end(2), data)
            + text.substring(data + from * scan, data + to * scan);
    return Arrays.copyOf(cut.getBytes(ISO_8859_1), wholeBlocks(cut.length()));
  }

  private static int wholeBlocks(int bytes) {
    return bytes + Math.floorMod(-bytes, 2880);
  }

  private void pass(int seconds) {
    watcher.look(starter);
    for (int second = 0; second < seconds; second++) {
      now = now.plusSeconds(1);
      watcher.look(starter);
    }
  }
}
