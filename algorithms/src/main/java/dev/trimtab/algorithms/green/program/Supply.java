package dev.trimtab.algorithms.green.program;

import static dev.trimtab.algorithms.green.program.LinearProgram.UNBOUNDED;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.program.LinearProgram.Solution;

/** The program's rows for power in one outcome: the sun, the grid and the battery. */
final class Supply {
  /** Keeps the battery still where moving gains nothing. */
  private static final double WEAR = 1e-4;

  /** Just under its price, so that nothing is stored only to be left over. */
  private static final double LEFT_OVER = 0.99;

  private final Epoch epoch;
  private final Outcome outcome;
  private final Frame frame;
  private final int[] levels;
  private final int[] levelRows;

  Supply(Epoch epoch, Outcome outcome, Frame frame, Demand demand) {
    this.epoch = epoch;
    this.outcome = outcome;
    this.frame = frame;
    this.levels = new int[frame.periods().count()];
    this.levelRows = new int[levels.length];
    LinearProgram program = frame.program();
    for (int period = 0; period < levels.length; period++) {
      double sun = outcome.solarKw()[period];
      double shortKw = demand.restKw() + outcome.extraKw()[period] - sun;
      int row = program.row(shortKw, shortKw);
      demand.draw(row, period);
      double price = frame.tariff().byPeriod()[period] * likelyHours(period);
      program.put(row, program.variable(0, UNBOUNDED, price), 1);
      // Only what is produced can be curtailed, however negative the price.
      program.put(row, program.variable(0, sun + Math.max(0, -outcome.extraKw()[period]), 0), -1);
      if (epoch.site().battery().exists()) {
        addBattery(period, row, Math.max(0, -shortKw));
      }
    }
  }

  double levelKwh(Solution solution, int period) {
    return solution.value(levels[period]);
  }

  /** What one more kWh in the battery would save. */
  double worth(Solution solution, int period) {
    return solution.worth(levelRows[period]) / outcome.chance();
  }

  private void addBattery(int period, int powerRow, double spareKw) {
    LinearProgram program = frame.program();
    Battery battery = epoch.site().battery();
    boolean mayBuy = epoch.leave().steerBattery() && epoch.leave().chargeFromGrid();
    double wear = WEAR * likelyHours(period);
    int in = program.variable(0, Math.min(battery.maxKw(), mayBuy ? UNBOUNDED : spareKw), wear);
    // Else it would charge and give at once, to be paid for its loss.
    boolean paid = frame.tariff().byPeriod()[period] < 0;
    int out =
        program.variable(
            0, paid ? 0 : battery.maxKw(), wear * frame.periods().leadHours(period) / 10);
    program.put(powerRow, in, -1);
    program.put(powerRow, out, 1);

    double kept = period == levels.length - 1 ? LEFT_OVER * frame.tariff().afterwards() : 0;
    levels[period] = program.variable(0, battery.capacityKwh(), -outcome.chance() * kept);
    double held = period == 0 ? epoch.batteryKwh() : 0;
    double hours = frame.periods().hours(period);
    int row = program.row(held, held);
    program.put(row, levels[period], 1);
    program.put(row, in, -battery.efficiency() * hours);
    program.put(row, out, hours);
    if (period > 0) {
      program.put(row, levels[period - 1], -1);
    }
    levelRows[period] = row;
  }

  private double likelyHours(int period) {
    return outcome.chance() * frame.periods().hours(period);
  }
}
