package dev.trimtab.cli;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.files.Drafts;
import dev.trimtab.connectors.fits.FitsFiles;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.TableWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's output files. None takes its name until all are written, and none is an input. */
public final class Outputs implements AutoCloseable {
  /** Writes one file's text. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Drafts drafts;

  public Outputs(List<Path> inputs) {
    this.drafts = new Drafts(inputs);
  }

  /** The files among these options that were given. */
  static List<Path> given(@Nullable Path... files) {
    return Stream.of(files).filter(Objects::nonNull).toList();
  }

  static boolean isJson(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  /** Checks a name, which is best done before long work. Text never replaces an observation. */
  public void claim(Path file) {
    drafts.claim(file);
    if (FitsFiles.holdsFits(file)) {
      throw new BadInputException(
          file, "it is a FITS file, which would be lost. Give the output another name.");
    }
  }

  /** Keeps these outputs off a name that something else writes to. */
  void reserve(Path file) {
    drafts.claim(file);
  }

  /** Drafts a claimed file: JSON if its name says so, else CSV. */
  public <T> void draft(Path file, TableWriter<T> table, Iterable<T> rows) {
    if (isJson(file)) {
      draft(file, out -> table.writeJson(rows, out));
    } else {
      draft(file, out -> table.writeCsv(rows, out));
    }
  }

  /** Drafts a claimed file of text. */
  void draft(Path file, Content content) {
    try (Writer out = Files.newBufferedWriter(drafts.begin(file))) {
      content.writeTo(out);
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    } catch (UncheckedIOException e) {
      throw BadInputException.cannot("write", file, requireNonNull(e.getCause()));
    }
  }

  /** Gives every draft its name. */
  public void publish() {
    drafts.publish();
  }

  @Override
  public void close() {
    drafts.close();
  }
}
