package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.cloud.Server;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A simulated VM's whole life, from which its state at any time follows.
 *
 * @param serial from 1, in the order of creation
 * @param built when its build ends
 * @param fault why that build fails, if it does
 * @param trips the newest first. The list changes in place.
 * @param gone when its deletion ends
 */
record Machine(
    int serial,
    Guest guest,
    Optional<String> key,
    Instant appears,
    Instant built,
    Optional<String> fault,
    List<Trip> trips,
    Optional<Instant> gone) {
  private static final Duration DEPARTURES_KEPT = Duration.ofDays(7);

  String id() {
    return "00000000-0000-4000-8000-%012d".formatted(serial);
  }

  boolean exists(Instant time) {
    return !appears.isAfter(time) && gone.filter(end -> !end.isAfter(time)).isEmpty();
  }

  /** One whose build fails never has a host. */
  boolean isPlaced(Instant time) {
    return fault.isEmpty() && exists(time);
  }

  boolean runs(Instant time) {
    return guest.running() && isPlaced(time) && !built.isAfter(time);
  }

  String host(Instant time) {
    for (Trip trip : trips) {
      if (trip.hasArrived(time)) {
        return trip.to();
      }
    }
    return guest.host();
  }

  Optional<Trip> underWay(Instant now) {
    return trips.stream().findFirst().filter(trip -> !trip.isOver(now));
  }

  Machine goneAt(Instant time) {
    return new Machine(serial, guest, key, appears, built, fault, trips, Optional.of(time));
  }

  Server.State state(Instant now) {
    if (gone.isPresent()) {
      return Server.State.DELETING;
    }
    if (built.isAfter(now)) {
      return Server.State.BUILDING;
    }
    if (error(now).isPresent()) {
      return Server.State.ERROR;
    }
    if (underWay(now).isPresent()) {
      return Server.State.MIGRATING;
    }
    return guest.running() ? Server.State.ACTIVE : Server.State.OTHER;
  }

  Server toServer(Instant now) {
    Server.State state = state(now);
    boolean hasAddress = isPlaced(now) && state != Server.State.BUILDING;
    return new Server(
        id(),
        isPlaced(now) ? Optional.of(host(now)) : Optional.empty(),
        state,
        fault.isEmpty() && !built.isAfter(now),
        guest.whyFixed(),
        state == Server.State.ERROR ? error(now) : Optional.empty(),
        hasAddress ? List.of("10.0.%d.%d".formatted(serial / 250, serial % 250 + 1)) : List.of());
  }

  Vm toVm(String uniqueName, Instant now) {
    List<Departure> departures =
        trips.stream()
            .filter(trip -> trip.hasArrived(now) && !trip.isOver(now.minus(DEPARTURES_KEPT)))
            .map(trip -> new Departure(trip.from(), trip.ends().orElseThrow()))
            .toList();
    return new Vm(
        id(),
        uniqueName,
        host(now),
        guest.size(),
        guest.needs(),
        guest.running(),
        guest.whyFixed().or(() -> whyBusy(now)),
        departures);
  }

  private Optional<String> error(Instant now) {
    return fault.or(
        () -> trips.stream().findFirst().filter(t -> t.hasBrokenTheVm(now)).flatMap(Trip::cause));
  }

  private Optional<String> whyBusy(Instant now) {
    return switch (state(now)) {
      case BUILDING -> Optional.of("It is being built.");
      case MIGRATING -> Optional.of("It is already migrating.");
      case DELETING -> Optional.of("It is being deleted.");
      case ERROR -> Optional.of("It is in error.");
      case ACTIVE, OTHER -> Optional.empty();
    };
  }
}
