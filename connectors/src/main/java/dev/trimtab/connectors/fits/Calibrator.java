package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.files.Drafts;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calibrates raw SDFITS files into a new one. It keeps no state, so threads may share it.
 *
 * @param plotted how many good spectra get a quick look, and as many doubtful ones
 */
public record Calibrator(Telescopes telescopes, QualityPolicy policy, int plotted) {
  public Calibrator(Telescopes telescopes, QualityPolicy policy) {
    this(telescopes, policy, Calibration.PLOTTED);
  }

  /** As the method below, with nobody to tell of its progress. */
  public Calibration calibrate(List<Path> inputs, CalibrationOptions options, @Nullable Path out) {
    return calibrate(inputs, options, out, share -> {});
  }

  /**
   * Calibrates every selected pair of scans, and skips what it cannot. Whatever it throws, {@code
   * out} is left as it was.
   *
   * @param inputs files and folders
   * @param out the file to write, or null for the summaries alone
   * @param progress is told the share that is done, from 0 to 1
   * @throws BadInputException if nothing can be calibrated, or {@code out} is no name to write to
   * @throws UncheckedIOException if writing fails, as on a full disk
   * @throws CancellationException if the thread is interrupted
   */
  public Calibration calibrate(
      List<Path> inputs, CalibrationOptions options, @Nullable Path out, DoubleConsumer progress) {
    List<Path> files = FitsFiles.in(inputs);
    var skips = new Skips();
    try (var checksums = new Checksums();
        var index = RowIndex.of(files, telescopes, options, skips, checksums::start);
        var drafts = new Drafts(kept(inputs, files, index))) {
      if (out != null) {
        drafts.claim(out);
        if (!FitsFiles.isReplaceable(out)) {
          throw new BadInputException(
              out,
              "it exists and is no earlier output, so it may be raw data. Give the output another"
                  + " name.");
        }
      }
      var run = new CalibrationRun(this, options, index, skips, progress);
      if (run.isEmpty()) {
        throw skips.nothingLeft(inputs);
      }
      var provenance = new Provenance(Instant.now(), run.telescope(), run.settings());
      List<Source> sources = run.sources();
      var pending =
          provenance.cards(sources.stream().map(Checksums::pending).toList(), List.of(), files);
      try (FitsWriter writer = out == null ? null : new FitsWriter(drafts.begin(out), pending)) {
        Summaries summaries = run.into(writer);
        if (summaries.total() == 0) {
          throw skips.nothingLeft(inputs);
        }
        List<Calibration.Input> used = sources.stream().map(checksums::await).toList();
        if (writer != null) {
          writer.finish(provenance.cards(used, skips.list(), files));
          writer.flush();
          writer.close();
          drafts.publish();
        }
        return summaries.of(used, skips.list());
      }
    } catch (IOException e) {
      throw Thread.currentThread().isInterrupted()
          ? new CancellationException("Interrupted while writing " + out)
          : new UncheckedIOException(out + ": cannot write it: " + e.getMessage(), e);
    }
  }

  /**
   * What must not be overwritten: all inputs, but for earlier outputs that lie in their folders.
   */
  private static List<Path> kept(List<Path> named, List<Path> files, RowIndex index) {
    return Stream.concat(
            files.stream()
                .filter(file -> named.contains(file) || !index.earlierOutputs().contains(file)),
            index.sources().stream().map(Source::path))
        .toList();
  }
}
