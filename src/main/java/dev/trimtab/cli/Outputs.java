package dev.trimtab.cli;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.TableWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A command's output files. None takes its name until all are written, and none is an input. */
public final class Outputs implements AutoCloseable {
  /** Writes one file's text. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final List<Path> inputs;
  private final List<Path> claimed = new ArrayList<>();
  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  public Outputs(List<Path> inputs) {
    this.inputs = inputs;
  }

  /** The files among these options that were given. */
  static List<Path> given(@Nullable Path... files) {
    return Stream.of(files).filter(Objects::nonNull).toList();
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

  /** Drafts a claimed file: JSON if its name says so, else CSV. */
  public <T> void draft(Path file, TableWriter<T> table, Iterable<T> rows) {
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      draft(file, out -> table.writeJson(rows, out));
    } else {
      draft(file, out -> table.writeCsv(rows, out));
    }
  }

  /** Drafts a claimed file, on the disk where it belongs, so that one rename puts it in place. */
  void draft(Path file, Content content) {
    try {
      Path target = resolved(file);
      String name = ".trimtab-" + ProcessHandle.current().pid() + "-" + drafts.size();
      Path draft = nearestExisting(target.resolveSibling("")).resolve(name);
      try (Writer out = Files.newBufferedWriter(draft, StandardOpenOption.CREATE_NEW)) {
        drafts.put(draft, target);
        draft.toFile().deleteOnExit(); // after Ctrl-C too
        content.writeTo(out);
      }
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    } catch (UncheckedIOException e) {
      throw BadInputException.cannot("write", file, requireNonNull(e.getCause()));
    }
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
    drafts.keySet().forEach(draft -> FileUtils.deleteQuietly(draft.toFile()));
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
