package dev.trimtab.delegates.observations;

import dev.trimtab.algorithms.spectra.CalibrationException;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the server's settings say about observations. */
public record Observatory(
    Folders inputs, Folders outputs, Telescopes telescopes, QualityPolicy quality) {

  /** The names that a path may begin with, by start variable. */
  public Map<String, List<Choice>> choices() {
    return Map.of(Preprocessing.INPUT, names(inputs), Preprocessing.OUTPUT, names(outputs));
  }

  /** The options of a calibration among some variables, without the blank ones. */
  Map<String, String> checked(Options variables) {
    Map<String, String> given = new HashMap<>(variables.values());
    given.keySet().retainAll(CalibrationOptions.NAMES);
    try {
      CalibrationOptions options = CalibrationOptions.of(given);
      telescopes.choose(options, "");
      return options.texts();
    } catch (IllegalArgumentException | CalibrationException e) {
      throw Refusal.invalid(String.valueOf(e.getMessage()));
    }
  }

  private static List<Choice> names(Folders folders) {
    return folders.roots().keySet().stream().sorted().map(Choice::of).toList();
  }
}
