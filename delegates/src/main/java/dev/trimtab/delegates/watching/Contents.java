package dev.trimtab.delegates.watching;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Observation;
import dev.trimtab.connectors.fits.Skip;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What the headers of files say about whether more is to come. */
record Contents(Telescopes telescopes, CalibrationOptions options) {
  /** Of FITS, of gzip, and of room that a copier has yet to fill. */
  private static final List<byte[]> OPENINGS =
      List.of("SI".getBytes(US_ASCII), new byte[] {0x1f, (byte) 0x8b}, new byte[2]);

  /** Not while a copy is short or has holes, or a scan lacks its partner. */
  boolean areComplete(List<Path> files) {
    List<Path> hopeful = files.stream().filter(Contents::mayBecomeFits).toList();
    return hopeful.isEmpty()
        || inspect(hopeful).filter(it -> it.skipped().stream().noneMatch(Skip::loss)).isPresent();
  }

  boolean giveASpectrum(List<Path> files) {
    return inspect(files).isPresent();
  }

  /** In groups that hold parts of the same pairs of scans. */
  List<List<Path>> related(List<Path> files) {
    try {
      return Observation.split(files, telescopes, options);
    } catch (UncheckedIOException cannotTell) {
      return List.of(files);
    }
  }

  private Optional<Observation> inspect(List<Path> files) {
    try {
      return Optional.of(Observation.inspect(files, telescopes, options));
    } catch (BadInputException | UncheckedIOException notYet) {
      return Optional.empty();
    }
  }

  private static boolean mayBecomeFits(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      byte[] start = bytes.readNBytes(2);
      return start.length < 2 || OPENINGS.stream().anyMatch(it -> Arrays.equals(it, start));
    } catch (IOException notYet) {
      return true;
    }
  }
}
