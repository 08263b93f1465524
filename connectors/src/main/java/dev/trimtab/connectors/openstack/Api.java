package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.Retries;
import dev.trimtab.connectors.cloud.CloudRefusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Calls the services as one project. Reads are tried again; a write is sent a second time only
 * after a 401, which comes before anything is done.
 *
 * @param projectId empty for the login's own
 */
record Api(Keystone keystone, Optional<String> projectId, Duration timeout, Duration firstPause) {
  /** Nova needs seconds for its largest page, of 1,000 servers. */
  static final int PAGE = 250;

  private static final Pattern MARKER = Pattern.compile("[?&]marker=([\\w-]+)");

  private record Answer(Endpoint from, Endpoint.Reply reply) {}

  Session session() {
    return patiently().of(tries -> keystone.session(projectId));
  }

  /** The same login in the project of this name or id. */
  Api in(String project) {
    Session own = session();
    if (project.equals(own.project().id()) || project.equals(own.project().name())) {
      return this;
    }
    if (own.isBoundToProject()) {
      throw new CloudRefusal(
          "The application credential belongs to project %s, and cannot act in \"%s\". Make one in that project, or log in with a password."
              .formatted(own.project().name(), project));
    }
    List<Named> open = Json.list(get(Service.KEYSTONE, "/auth/projects"), "projects", Named.class);
    if (open.stream().noneMatch(one -> project.equals(one.id()) || project.equals(one.name()))) {
      throw new CloudRefusal(
          "Trimtab's OpenStack user has no role in a project named \"%s\". If it exists, give that user the admin role in it."
              .formatted(project));
    }
    String id = Named.pick(open, one -> one, project, "project").id();
    return new Api(keystone, Optional.of(id), timeout, firstPause);
  }

  JsonNode get(Service service, String path) {
    return find(service, path).orElseThrow();
  }

  /** Empty if the reply has one of these statuses. */
  Optional<JsonNode> find(Service service, String path, Integer... absent) {
    Answer answer = patiently().of(tries -> call(service, "GET", path, Optional.empty()));
    if (answer.reply().succeeded()) {
      return Optional.of(answer.reply().body());
    }
    if (List.of(absent).contains(answer.reply().status())) {
      return Optional.empty();
    }
    throw answer.from().unexpected(path, answer.reply());
  }

  /**
   * Every page of a list. Only the marker is taken from a next link: behind a proxy its address is
   * often wrong, and the token must go nowhere else.
   */
  <T> List<T> all(Service service, String path, String name, Class<T> type) {
    String first = Addresses.with(path, "limit", PAGE);
    List<T> all = new ArrayList<>();
    Set<String> markers = new HashSet<>();
    for (String next = first; ; ) {
      JsonNode page = get(service, next);
      all.addAll(Json.list(page, name, type));
      String link = nextLink(page, name);
      if (link.isEmpty()) {
        return all;
      }
      Matcher marker = MARKER.matcher(link);
      if (!marker.find() || !markers.add(marker.group(1))) {
        throw session()
            .endpoint(service)
            .unavailable(
                "gave a list of %s that cannot be followed to its end. Check any proxy in front of it."
                    .formatted(name));
      }
      next = Addresses.with(first, "marker", marker.group(1));
    }
  }

  /**
   * Asks Nova for a change.
   *
   * @param what follows "Nova refused to"
   * @param harmless statuses that are as good as success
   */
  void write(String what, String method, String path, Optional<Object> body, Integer... harmless) {
    Answer answer =
        new Retries(firstPause, pause -> false).of(tries -> call(Service.NOVA, method, path, body));
    Endpoint.Reply reply = answer.reply();
    if (reply.succeeded() || List.of(harmless).contains(reply.status())) {
      return;
    }
    throw Set.of(400, 403, 404, 409, 413).contains(reply.status())
        ? new CloudRefusal("Nova refused to %s %s.".formatted(what, reply))
        : answer.from().unexpected(path, reply);
  }

  private Answer call(Service service, String method, String path, Optional<Object> body) {
    for (boolean renewed = false; ; renewed = true) {
      Session session = keystone.session(projectId);
      Endpoint endpoint = session.endpoint(service);
      Endpoint.Reply reply = endpoint.call(method, path, Optional.of(session.token()), body);
      if (reply.status() != 401 || renewed) {
        return new Answer(endpoint, reply);
      }
      keystone.forget(session);
    }
  }

  /** No try begins once half the time-out has passed. */
  private Retries patiently() {
    long end = System.nanoTime() + timeout.toNanos() / 2;
    return new Retries(firstPause, pause -> pause.toNanos() < end - System.nanoTime());
  }

  /** Glance has a field for it, and the others a list of links. */
  private static String nextLink(JsonNode page, String name) {
    return page.path(name + "_links")
        .valueStream()
        .filter(link -> link.path("rel").asText().equals("next"))
        .map(link -> link.path("href").asText())
        .findFirst()
        .orElse(page.path("next").asText(""));
  }
}
