package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.power.PowerReading;

/** Reads one host, and remembers what worked. One thread calls it at a time. */
@FunctionalInterface
interface HostReader {
  /**
   * Unknown if the login worked, but the BMC has no watts to give.
   *
   * @throws BmcFailure if it got no further than the login, or ran out of time
   */
  PowerReading read(String password, Deadline deadline);
}
