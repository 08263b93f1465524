package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A simulated batch system, as it is stored. What followed is played again from here.
 *
 * @param time in epoch seconds
 * @param writes how many each job, each node and the battery has accepted
 */
record BatchState(
    BatchScenario scenario,
    long time,
    long lastId,
    List<Blade> nodes,
    List<Work> jobs,
    double batteryKwh,
    Optional<SetPoint> setPoint,
    Map<String, Integer> writes) {}
