package dev.trimtab.algorithms.spectra;

import java.util.DoubleSummaryStatistics;

/** The sums over integrations that are one number each, and the quality figures that they give. */
final class Tally {
  private final Spread temperatures = new Spread();
  private final Spread levels = new Spread();
  private final DoubleSummaryStatistics elevations = new DoubleSummaryStatistics();
  private int used;
  private int given;
  private int dead;
  private long channels;
  private long blanks;
  private double seconds;
  private double weights;
  private double tsysSquares;
  private double scaledTsys;
  private double scaleSquares;

  /**
   * @param weight the inverse of the integration's variance in kelvin
   * @param perKelvin what turns its kelvin into the spectrum's unit
   */
  void addUsed(double weight, double tsys, double perKelvin, double exposure, double elevation) {
    used++;
    seconds += exposure;
    weights += weight;
    tsysSquares += weight * tsys * tsys;
    scaledTsys += weight * tsys * perKelvin;
    scaleSquares += weight * perKelvin * perKelvin;
    temperatures.add(tsys);
    if (!Double.isNaN(elevation)) {
      elevations.accept(elevation);
    }
  }

  void addLevel(double level) {
    levels.add(level);
  }

  /** The integration that was just added took its Tsys from the options. */
  void markGiven() {
    given++;
  }

  boolean hasGiven() {
    return given > 0;
  }

  boolean hasMeasured() {
    return used > given;
  }

  /** This tally, had every integration that it used been left out for a dead diode. */
  Tally asDead() {
    var tally = new Tally();
    tally.dead = dead + used;
    tally.addChannels(channels, channels);
    return tally;
  }

  void addChannels(long all, long blank) {
    channels += all;
    blanks += blank;
  }

  void addBlank(int all) {
    addChannels(all, all);
  }

  void addDead(int all) {
    dead++;
    addBlank(all);
  }

  /** Channels that are flagged in every integration. */
  void addFlagged(long flagged) {
    blanks = Math.min(channels, blanks + flagged * used);
  }

  /** Another polarisation or feed, which may well have another Tsys. */
  void add(Tally other) {
    temperatures.merge(other.temperatures);
    levels.merge(other.levels);
    elevations.combine(other.elevations);
    used += other.used;
    given += other.given;
    dead += other.dead;
    channels += other.channels;
    blanks += other.blanks;
    seconds += other.seconds;
    weights += other.weights;
    tsysSquares += other.tsysSquares;
    scaledTsys += other.scaledTsys;
    scaleSquares += other.scaleSquares;
  }

  void requireData() {
    if (used == 0) {
      throw new CalibrationException(
          dead > 0
              ? "The noise diode shows no signal, so Tsys cannot be measured. Give it in kelvin as"
                  + " tsys (--tsys K)."
              : "Every integration is blank or has no exposure.");
    }
  }

  double seconds() {
    return seconds;
  }

  /**
   * @param noise as measured in the observed channels
   * @param continuum the source's, which adds to the noise as Tsys does
   * @param narrowing an observed channel's bandwidth over that of a smoothed one
   */
  Quality quality(double noise, double continuum, double narrowing) {
    double expected = Math.sqrt(scaleSquares) / weights * (1 + continuum * weights / scaledTsys);
    return new Quality(
        Math.sqrt(tsysSquares / weights),
        noise * Math.sqrt(narrowing),
        expected * Math.sqrt(narrowing),
        (double) blanks / channels,
        used,
        given,
        dead,
        temperatures.factor(),
        levels.factor(),
        elevations.getCount() == 0 ? Double.NaN : elevations.getMin());
  }
}
