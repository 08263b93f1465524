package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.store.StoredObservation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An observation as callers see it.
 *
 * @param losses what should have given spectra and did not; each is among the doubts too
 * @param failedRedo why the last redo did not replace this result
 * @param reviewer who accepted or discarded it
 */
public record Result(
    String id,
    StoredObservation.State state,
    Optional<String> reason,
    List<FolderPath> inputs,
    Optional<FolderPath> output,
    Optional<FolderPath> quickLook,
    Map<String, String> options,
    int spectrumCount,
    List<Findings.Spectrum> spectra,
    List<String> doubts,
    List<String> losses,
    List<String> skipped,
    Optional<String> failedRedo,
    Optional<String> reviewer) {

  public static Result of(StoredObservation observation) {
    Work work = Work.of(observation);
    Findings findings = Findings.of(observation);
    Optional<FolderPath> output = observation.output().map(FolderPath::parse);
    return new Result(
        observation.id(),
        observation.state(),
        observation.reason(),
        work.inputs(),
        output,
        output.map(Publishing::quickLookOf),
        work.options(),
        findings.total(),
        findings.spectra(),
        findings.doubts(),
        findings.losses(),
        findings.skipped(),
        findings.failedRedo(),
        observation.reviewer());
  }

  /** Why a doubtful result waits, in short. */
  public String concern() {
    return failedRedo
        .map("The redo failed, so this is the earlier result. "::concat)
        .orElse(doubts.get(0));
  }

  /** What a reviewer knows it by: its objects, and its file. */
  public String title() {
    List<String> objects = spectra.stream().map(Findings.Spectrum::object).distinct().toList();
    return String.join(", ", objects) + " in " + inputs.get(0);
  }
}
