package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.cloud.Migration;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Nova's records of migrations. */
record Migrations(Api api) {
  private static final Duration REMEMBERED = Duration.ofDays(7);

  /** Of a live migration, a cold one or a resize, and an evacuation. */
  private static final Set<String> ARRIVED = Set.of("completed", "finished", "confirmed", "done");

  record Entry(
      long id,
      String instanceUuid,
      String status,
      String sourceCompute,
      Optional<String> destCompute,
      String createdAt,
      Optional<String> updatedAt) {}

  record Action(String action, String requestId, String startTime, List<Event> events) {}

  record Event(String startTime, String result, String details) {}

  /** By VM, the newest first. */
  Map<String, List<Departure>> departures(Instant now) {
    Instant since = now.minus(REMEMBERED).truncatedTo(ChronoUnit.SECONDS);
    return entries(Addresses.with("/os-migrations", "changes-since", since))
        .filter(
            one ->
                ARRIVED.contains(one.status())
                    && !one.destCompute().equals(Optional.of(one.sourceCompute())))
        .collect(
            groupingBy(
                Entry::instanceUuid,
                mapping(
                    one ->
                        new Departure(
                            one.sourceCompute(),
                            Json.time(one.updatedAt().orElse(one.createdAt()))),
                    toList())));
  }

  /** A cause takes two more calls, so only the newest gets one. */
  List<Migration> live(String vmId) {
    List<Migration> all = new ArrayList<>();
    for (Entry one :
        entries("/os-migrations?migration_type=live-migration&instance_uuid=" + vmId).toList()) {
      Migration.State state = state(one.status());
      Optional<String> cause =
          all.isEmpty() && state == Migration.State.FAILED ? cause(one) : Optional.empty();
      all.add(new Migration(one.id(), one.destCompute(), state, Json.time(one.createdAt()), cause));
    }
    return all;
  }

  private Stream<Entry> entries(String query) {
    return api.all(Service.NOVA, query, "migrations", Entry.class).stream()
        .sorted(Comparator.comparingLong(Entry::id).reversed());
  }

  private static Migration.State state(String status) {
    return switch (status) {
      case "accepted", "queued", "preparing" -> Migration.State.WAITING;
      case "completed" -> Migration.State.COMPLETED;
      case "error", "failed" -> Migration.State.FAILED;
      case "cancelled" -> Migration.State.CANCELLED;
      default -> Migration.State.RUNNING;
    };
  }

  /** The record has none. The action that began just before it may. */
  private Optional<String> cause(Entry failed) {
    String actions = "/servers/" + failed.instanceUuid() + "/os-instance-actions";
    Instant latestStart = Json.time(failed.createdAt()).plusSeconds(1);
    return api.find(Service.NOVA, Addresses.with(actions, "limit", Api.PAGE), 403, 404).stream()
        .flatMap(reply -> Json.list(reply, "instanceActions", Action.class).stream())
        .filter(
            one ->
                one.action().equals("live-migration")
                    && !Json.time(one.startTime()).isAfter(latestStart))
        .max(Comparator.comparing(one -> Json.time(one.startTime())))
        .map(Action::requestId)
        .filter(request -> request.matches("[\\w-]+"))
        .map(
            request ->
                details(actions + "/" + request)
                    .map(words -> "%s (%s)".formatted(words, request))
                    .orElse(
                        "Nova gives no cause. Look for %s in its logs, on %s first."
                            .formatted(request, failed.sourceCompute())));
  }

  /** The innermost step knows why. The outermost says only "No valid host was found". */
  private Optional<String> details(String action) {
    return api.find(Service.NOVA_WITH_CAUSES, action, 403, 404, 406).stream()
        .flatMap(reply -> Json.as(reply.path("instanceAction"), Action.class).events().stream())
        .filter(event -> event.result().equals("Error") && !event.details().isBlank())
        .max(Comparator.comparing(Event::startTime))
        .map(event -> Quotes.shortened(event.details()));
  }
}
