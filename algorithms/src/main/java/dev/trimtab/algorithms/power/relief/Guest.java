package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Vm;

/** A VM that may move, with the cores that it uses in each of the {@link Futures}. */
@SuppressWarnings("ArrayRecordComponent")
record Guest(Vm vm, float[] cores) {
  double coresNow() {
    return cores[Futures.PRESENT];
  }
}
