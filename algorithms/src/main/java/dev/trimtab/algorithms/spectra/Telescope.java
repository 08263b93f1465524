package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.plan.Settings.require;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the settings' telescopes. What it leaves out comes from the file, or is refused.
 *
 * @param names the values of TELESCOP that mean this telescope, beside its own key
 * @param site used where the file states none
 * @param tcal the diode's temperature in kelvin, in place of the file's
 * @param columns the file's own name for each SDFITS column that it names otherwise
 */
public record Telescope(
    @Nullable List<String> names,
    @Nullable Site site,
    @Nullable Gain gain,
    @Nullable Double tcal,
    @Nullable Map<String, String> columns) {

  /** A telescope that the settings do not have. */
  public static final Telescope UNKNOWN = new Telescope(null, null, null, null, null);

  public Telescope {
    require(tcal == null || tcal > 0, "tcal must be above 0");
  }

  /** The name under which this telescope's files hold a standard column, such as TCAL. */
  public String column(String standard) {
    return columns == null
        ? standard
        : columns.entrySet().stream()
            .filter(column -> column.getKey().equalsIgnoreCase(standard))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(standard);
  }

  boolean isCalled(String name) {
    return names != null && names.stream().anyMatch(name::equalsIgnoreCase);
  }
}
