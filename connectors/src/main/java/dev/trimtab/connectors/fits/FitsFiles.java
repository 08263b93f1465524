package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells FITS files from others, and finds them among the files and folders that a user names. */
public final class FitsFiles {
  private static final int MAX_FILES = 4_000;
  private static final Pattern SUFFIX = Pattern.compile("(?i)\\.(sdfits|fits?|fts)(\\.gz)?\\z");

  private FitsFiles() {}

  /** Whether a folder's file of this name is taken for FITS. Hidden files are not. */
  public static boolean isNamedLikeOne(Path file) {
    String name = String.valueOf(file.getFileName());
    return !name.startsWith(".") && isFits(name);
  }

  /** Whether a name has a FITS suffix, with or without .gz. */
  public static boolean isFits(String name) {
    return SUFFIX.matcher(name).find();
  }

  /** A name without its FITS suffix, if it has one. */
  public static String stem(String name) {
    return SUFFIX.matcher(name).replaceFirst("");
  }

  /** Where GBTIDL keeps a file's flags. */
  public static Path flagsOf(Path data) {
    String stem = String.valueOf(data.getFileName()).replaceFirst("(?i)(\\.[a-z]+)?(\\.gz)?$", "");
    return data.resolveSibling(stem + ".flag");
  }

  /**
   * Whether writing here would destroy FITS data. The name counts too, as a file may be damaged.
   */
  public static boolean holdsFits(Path file) {
    return hasContent(file) && (isNamedLikeOne(file) || passes(file, Headers::opensAsFits));
  }

  /** Whether a calibration may take this name: it is free, empty or an earlier calibration's. */
  static boolean isReplaceable(Path file) {
    return !hasContent(file)
        || passes(file, source -> Provenance.marks(Headers.of(source).get(0).header()));
  }

  private static boolean hasContent(Path file) {
    return Files.isRegularFile(file) && file.toFile().length() > 0;
  }

  private static boolean passes(Path file, Predicate<Source> test) {
    try (Source source = Source.open(file)) {
      return test.test(source);
    } catch (BadInputException unreadable) {
      return false;
    }
  }

  /** Named files, and the FITS files directly in named folders. Each comes once, by any link. */
  public static List<Path> in(List<Path> inputs) {
    Set<Object> seen = new HashSet<>();
    List<Path> files =
        inputs.stream()
            .flatMap(input -> Files.isDirectory(input) ? listed(input) : Stream.of(input))
            .filter(file -> seen.add(identity(file)))
            .limit(MAX_FILES + 1)
            .toList();
    if (files.size() > MAX_FILES) {
      throw new BadInputException(
          "There are over " + MAX_FILES + " files, the limit for one run. Take them in parts.");
    }
    if (files.isEmpty()) {
      throw inputs.isEmpty()
          ? new BadInputException("Name a FITS file or a folder of them.")
          : new BadInputException(
              inputs.get(0),
              "it holds no file named *.fits, *.fit, *.fts or *.sdfits, plain or gzipped."
                  + " Folders inside it are not searched.");
    }
    return files;
  }

  private static Stream<Path> listed(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> isNamedLikeOne(file) && Files.isRegularFile(file))
          .limit(MAX_FILES + 1)
          .sorted()
          .toList()
          .stream();
    } catch (IOException e) {
      throw BadInputException.cannot("read", folder, e);
    } catch (UncheckedIOException e) {
      throw BadInputException.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    }
  }

  private static Object identity(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new BadInputException(file, "it is a pipe or a device. Save it as a file first.");
      }
      return Objects.requireNonNullElse(attributes.fileKey(), file.toRealPath());
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }
}
