package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A token for one project, and the services that it opens. */
final class Session {
  record Token(String issuedAt, String expiresAt, Optional<Named> project, List<Entry> catalog) {}

  record Entry(String type, List<Listed> endpoints) {}

  record Listed(@JsonProperty("interface") String type, String regionId, String url) {}

  private final Account account;
  private final Function<Service, Endpoint> connect;
  private final Map<Service, Endpoint> endpoints = new ConcurrentHashMap<>();
  private final String token;
  private final Named project;
  private final Instant renewal;

  /**
   * @param asked when the token was asked for. Only its lifetime is taken from Keystone, whose
   *     clock may differ from ours.
   */
  Session(
      Account account,
      String token,
      Token about,
      Instant asked,
      BiFunction<Service, URI, Endpoint> connect) {
    this.account = account;
    this.token = token;
    this.connect =
        service -> connect.apply(service, service.rootAt(address(service, about.catalog())));
    project =
        about
            .project()
            .orElseThrow(
                () ->
                    new ClusterUnavailableException(
                        "Keystone gave a token for no project. Name one in the login."));
    Duration life = Duration.between(Json.time(about.issuedAt()), Json.time(about.expiresAt()));
    renewal = asked.plus(life.multipliedBy(3).dividedBy(4));
  }

  String token() {
    return token;
  }

  Named project() {
    return project;
  }

  boolean isBoundToProject() {
    return account.isBoundToProject();
  }

  boolean isFreshAt(Instant now) {
    return now.isBefore(renewal);
  }

  Endpoint endpoint(Service service) {
    return endpoints.computeIfAbsent(service, connect);
  }

  private URI address(Service service, List<Entry> catalog) {
    return service == Service.KEYSTONE
        ? account.keystone()
        : account.endpointOverride(service).orElseGet(() -> listed(service, catalog));
  }

  private URI listed(Service service, List<Entry> catalog) {
    List<Listed> all =
        catalog.stream()
            .filter(entry -> entry.type().equals(service.type()))
            .flatMap(entry -> entry.endpoints().stream())
            .toList();
    List<String> urls =
        all.stream()
            .filter(one -> one.type().equals(account.endpointType()))
            .filter(one -> account.region().map(one.regionId()::equals).orElse(true))
            .map(Listed::url)
            .distinct()
            .toList();
    if (urls.size() != 1) {
      throw new ClusterUnavailableException(
          "OpenStack's catalogue has %s %s endpoint of %s%s. Set region and endpoint-type to one of those it has: %s."
              .formatted(
                  urls.isEmpty() ? "no" : "more than one",
                  account.endpointType(),
                  service,
                  account.region().map(region -> " in " + region).orElse(""),
                  all.isEmpty()
                      ? "none"
                      : all.stream()
                          .map(one -> one.regionId() + " " + one.type())
                          .collect(joining(", "))));
    }
    return Addresses.parse(urls.get(0))
        .orElseThrow(
            () ->
                new ClusterUnavailableException(
                    "OpenStack's catalogue gives no HTTP address for %s. Correct it, or set %s_endpoint_override in clouds.yaml."
                        .formatted(service, service.type())));
  }
}
