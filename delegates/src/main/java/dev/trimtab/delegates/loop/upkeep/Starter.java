package dev.trimtab.delegates.loop.upkeep;

import dev.trimtab.delegates.loop.Options;
import java.util.function.BooleanSupplier;

/** Starts a process as the scheduler. */
@FunctionalInterface
public interface Starter {
  /** Runs the claim and, if it holds, the start, in one transaction: so one node starts it once. */
  void startIf(BooleanSupplier claim, String processKey, Options variables);
}
