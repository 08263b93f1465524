package dev.trimtab.connectors.files;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.FileUtils;

/** Output files in the making. None takes its name until all are written, and none is an input. */
public final class Drafts implements AutoCloseable {
  /** For Ctrl-C. Unlike the list behind {@code deleteOnExit}, it does not grow in a server. */
  private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> UNFINISHED.forEach(Drafts::discard)));
  }

  private final List<Path> inputs;
  private final List<Path> claimed = new ArrayList<>();
  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  public Drafts(List<Path> inputs) {
    this.inputs = inputs;
  }

  /** Checks a name, which is best done before long work. */
  public void claim(Path file) {
    try {
      Path target = resolved(file);
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new BadInputException(file, "it is a folder or a device. Name a file to write.");
      }
      for (Path input : inputs) {
        if (Files.exists(input) && Files.exists(target) && Files.isSameFile(input, target)) {
          throw new BadInputException(file, "it is also an input. Give the output another name.");
        }
      }
      if (claimed.contains(target)) {
        throw new BadInputException(file, "it is named for two outputs. Give each its own name.");
      }
      Path folder = nearestExisting(target.resolveSibling(""));
      if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
        throw new BadInputException(file, folder + " is no folder that you can write to.");
      }
      claimed.add(target);
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    }
  }

  /** An empty draft, on the disk where the file belongs, so that one rename puts it in place. */
  public Path begin(Path file) throws IOException {
    Path target = resolved(file);
    String name = ".trimtab-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = Files.createFile(nearestExisting(target.resolveSibling("")).resolve(name));
    UNFINISHED.add(draft);
    drafts.put(draft, target);
    return draft;
  }

  /** Gives every draft its name. */
  public void publish() {
    drafts.forEach(
        (draft, target) -> {
          try {
            Files.createDirectories(target.resolveSibling(""));
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
          } catch (IOException e) {
            throw BadInputException.cannot("write", target, e);
          }
        });
  }

  @Override
  public void close() {
    drafts.keySet().forEach(Drafts::discard);
  }

  private static void discard(Path draft) {
    FileUtils.deleteQuietly(draft.toFile());
    UNFINISHED.remove(draft);
  }

  /** The absolute path with links followed, so that writing goes through a link and keeps it. */
  private static Path resolved(Path file) throws IOException {
    Path absolute = file.toAbsolutePath();
    Path existing = nearestExisting(absolute);
    Path real = existing.toRealPath();
    return existing.equals(absolute)
        ? real
        : real.resolve(absolute.subpath(existing.getNameCount(), absolute.getNameCount()))
            .normalize();
  }

  private static Path nearestExisting(Path path) {
    Path parent = path.getParent();
    return parent == null || Files.exists(path) ? path : nearestExisting(parent);
  }
}
