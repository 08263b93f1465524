import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.WatchedFile;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.observations.Folders;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.watching.Together;
import dev.trimtab.delegates.watching.Watch;
import dev.trimtab.delegates.watching.Watcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.h2.jdbcx.JdbcDataSource;

/** Times looks at a watched directory that holds 100,000 files which have had their runs. */
public final class CrowdedFolder {
  private static Instant now = Instant.EPOCH;

  public static void main(String[] args) throws IOException {
    Path root = Files.createTempDirectory("crowded");
    try {
      Watcher watcher = watcher(root, storeKnowing(root, 100_000));
      look(watcher, 0, "the first, after a start");
      look(watcher, 10, "");
      look(watcher, 2, "nothing has changed");
      Files.createFile(root.resolve("new.fits"));
      look(watcher, 2, "a file has come");
      look(watcher, 600, "all old files are checked");
    } finally {
      PathUtils.deleteDirectory(root);
    }
  }

  private static Store storeKnowing(Path root, int count) throws IOException {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL("jdbc:h2:mem:crowded;DB_CLOSE_DELAY=-1");
    Store.migrate(source);
    Store store = Store.independent(source);
    List<WatchedFile> files = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      Path file = Files.createFile(root.resolve("obs-" + number + ".fits"));
      long modified = Files.getLastModifiedTime(file).toMillis();
      files.add(new WatchedFile("raw/" + file.getFileName(), 0, modified));
    }
    store.write(() -> store.watchedFiles().claim(files));
    return store;
  }

  private static Watcher watcher(Path root, Store store) {
    Duration day = Duration.ofDays(1);
    return new Watcher(
        new Watch("raw", FolderPath.parse("raw"), Together.BANKS, day, day, day, new Options(Map.of())),
        new Observatory(
            new Folders(Map.of("raw", root)), new Folders(Map.of()), new Telescopes(Map.of()), QualityPolicy.DEFAULT),
        store,
        () -> now);
  }

  private static void look(Watcher watcher, int secondsLater, String label) {
    now = now.plusSeconds(secondsLater);
    long began = System.nanoTime();
    watcher.look(
        (claim, process, variables) -> {
          throw new AssertionError("An old file got a run");
        });
    if (!label.isEmpty()) {
      System.out.printf("%8.1f ms  %s%n", (System.nanoTime() - began) / 1e6, label);
    }
  }
}
