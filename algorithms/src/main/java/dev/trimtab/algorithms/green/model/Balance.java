package dev.trimtab.algorithms.green.model;

/**
 * A timetable's power, as means over each slot.
 *
 * @param awake the servers that must be awake, those being woken for the next slot too
 * @param chargeKw negative while the battery gives
 * @param levelKwh at the slot's end
 */
@SuppressWarnings("ArrayRecordComponent")
public record Balance(
    int[] awake,
    double[] loadKw,
    double[] chargeKw,
    double[] levelKwh,
    double[] gridKw,
    EnergySplit split) {

  public double finalKwh() {
    return levelKwh[levelKwh.length - 1];
  }
}
