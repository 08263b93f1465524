package dev.trimtab.delegates.watching;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.notices.NoticePolicy;
import dev.trimtab.delegates.observations.FolderPath;
import dev.trimtab.delegates.observations.Preprocessing;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * A folder to watch, with all below it.
 *
 * @param settle how long an observation's files must stay as they are
 * @param patience the same, for files that cannot be calibrated as they are
 * @param variables those of each run, beside its input
 */
public record Watch(
    String name,
    FolderPath folder,
    Together together,
    Duration poll,
    Duration settle,
    Duration patience,
    Options variables) {

  /** Those of the variables that steer the calibration. */
  public static CalibrationOptions optionsAmong(Map<String, String> variables) {
    Map<String, String> options = new HashMap<>(variables);
    options.remove(Preprocessing.OUTPUT);
    options.remove(NoticePolicy.NOTIFY);
    return CalibrationOptions.of(options);
  }

  public Options variablesFor(String input) {
    Map<String, String> all = new HashMap<>(variables.values());
    all.put(Preprocessing.INPUT, input);
    return new Options(all);
  }
}
