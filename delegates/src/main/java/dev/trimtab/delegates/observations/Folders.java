package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.fits.FitsFiles;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeSet;

/** Named folders as this machine mounts them. No path that it hands out leads out of them. */
public record Folders(Map<String, Path> roots) {
  public Folders {
    roots = Map.copyOf(roots);
  }

  /**
   * Where a path is, or would be. It is followed name by name, so that a link out gets the same
   * answer whatever lies behind it.
   */
  public Path locate(FolderPath path) {
    Path root = root(path.folder());
    Path place = root;
    try {
      for (String name : path.names()) {
        place = place.resolve(name).normalize();
        if (Files.isSymbolicLink(place)) {
          place = place.toRealPath();
        }
        if (!place.startsWith(root)) {
          throw outside(path);
        }
      }
    } catch (IOException brokenLink) {
      throw outside(path);
    } catch (InvalidPathException e) {
      throw Refusal.invalid("'" + path + "' has characters that this machine's files cannot have.");
    }
    return place;
  }

  /** The same for a raw file, whose flags are read from beside it and must not lead out either. */
  Path locateRaw(FolderPath file) {
    Path place = locate(file);
    Path beside = root(file.folder()).relativize(FitsFiles.flagsOf(place));
    locate(FolderPath.parse(file.folder() + "/" + beside));
    return place;
  }

  /** Puts the folders' names in place of where they are mounted, which is no caller's business. */
  String inOwnNames(String text) {
    for (Map.Entry<String, Path> root : roots.entrySet()) {
      if (Files.isDirectory(root.getValue())) {
        text = text.replace(root(root.getKey()) + "/", root.getKey() + "/");
      }
    }
    return text;
  }

  private Path root(String name) {
    Path root = roots.get(name);
    if (root == null) {
      throw Refusal.invalid(
          "'%s' is not one of the configured folders. A path here begins with %s."
              .formatted(
                  name,
                  roots.isEmpty()
                      ? "the name of one, and trimtab.observations has none yet"
                      : String.join(" or ", new TreeSet<>(roots.keySet()))));
    }
    try {
      return root.toRealPath();
    } catch (IOException e) {
      throw new Impasse("The folder '" + name + "' is missing. Create or mount it, then retry.");
    }
  }

  private static Refusal outside(FolderPath path) {
    return Refusal.invalid(
        "'%s' goes through a link that leads to nothing inside the folder '%s'."
            .formatted(path, path.folder()));
  }
}
