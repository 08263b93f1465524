package dev.trimtab.delegates.observations;

import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import java.util.List;
import java.util.Map;

/**
 * All that decides a result, so that a worker needs no settings but its mounts.
 *
 * @param staging the folder that holds this order, and takes the attempts
 * @param tags the header values that tell the kind of work
 */
public record CalibrationOrder(
    FolderPath staging,
    List<FolderPath> inputs,
    Map<String, String> options,
    Map<String, String> tags,
    Telescopes telescopes,
    QualityPolicy quality) {}
