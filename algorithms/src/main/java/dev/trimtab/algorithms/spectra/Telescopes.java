package dev.trimtab.algorithms.spectra;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The settings' telescopes, by key. */
public record Telescopes(Map<String, Telescope> byKey) {
  public Telescopes {
    byKey = new TreeMap<>(byKey);
  }

  /**
   * The telescope that the options name, or else the one that a file's TELESCOP does, or else
   * {@link Telescope#UNKNOWN}.
   *
   * @throws CalibrationException if the options name one that is not here
   */
  public Telescope choose(CalibrationOptions options, String telescop) {
    if (options.telescope().isEmpty()) {
      return find(telescop.strip()).orElse(Telescope.UNKNOWN);
    }
    String name = options.telescope().get();
    return find(name)
        .orElseThrow(
            () ->
                new CalibrationException(
                    "telescope cannot be \"%s\". Give one of %s, or add it under trimtab.telescopes."
                        .formatted(name, String.join(", ", byKey.keySet()))));
  }

  private Optional<Telescope> find(String name) {
    return byKey.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> byKey.values().stream().filter(known -> known.isCalled(name)).findFirst());
  }
}
