package dev.trimtab.algorithms.placement.check;

import java.util.function.Supplier;

/** A breach that is put into words only if someone reads it. */
record Finding(String rule, int container, Supplier<String> detail) {
  Breach worded() {
    return new Breach(rule, container, detail.get());
  }
}
