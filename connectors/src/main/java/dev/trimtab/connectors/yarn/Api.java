package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.yarn.ResourceManager.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls whichever ResourceManager is active. Any request of Trimtab's may be sent twice. */
final class Api {
  private static final JsonNode NO_BODY = MissingNode.getInstance();

  record Active(ResourceManager manager, String version) {}

  private final YarnSettings settings;
  private final Proxies proxies;
  private volatile @Nullable ResourceManager last;

  Api(YarnSettings settings, Proxies proxies) {
    this.settings = settings;
    this.proxies = proxies;
  }

  /** Asks all at once, so that a dead one costs one time-out at most. */
  Active findActive() {
    List<Supplier<Active>> asked =
        settings.urls().stream().map(url -> SideBySide.start(() -> asActive(url))).toList();
    List<String> faults = new ArrayList<>();
    for (Supplier<Active> answer : asked) {
      try {
        Active active = answer.get();
        last = active.manager();
        return active;
      } catch (ClusterUnavailableException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    throw new ClusterUnavailableException(String.join(" ", faults.stream().distinct().toList()));
  }

  /** The items of a list such as /apps, which YARN gives as null or {} when it has none. */
  List<JsonNode> list(String path, String plural, String singular) {
    JsonNode body = find(path).orElse(NO_BODY);
    JsonNode items = body.path(plural).path(singular);
    if (!body.has(plural) || items.isObject()) {
      throw notUnderstood(plural);
    }
    return items.valueStream().toList();
  }

  /** Empty if YARN knows no such thing. */
  Optional<JsonNode> find(String path) {
    Reply reply = call("GET", path, NO_BODY);
    if (!reply.succeeded() && reply.status() != 404) {
      throw new ClusterUnavailableException(
          "YARN refused to be read %s. Check the login and its rights.".formatted(reply));
    }
    return Optional.of(reply).filter(Reply::succeeded).map(Reply::body);
  }

  /**
   * Gives a missing node if there is nothing to change.
   *
   * @param what follows "YARN refused to"
   */
  JsonNode write(String what, String method, String path, JsonNode body) {
    Reply reply = call(method, path, body);
    if (!reply.succeeded() && !(reply.status() == 404 && method.equals("PUT"))) {
      throw new BatchRefusal("YARN refused to %s %s.".formatted(what, reply));
    }
    return reply.body();
  }

  static ClusterUnavailableException notUnderstood(String what) {
    return new ClusterUnavailableException(
        "YARN's reply has no readable %s. Trimtab reads Hadoop 3.2 and later.".formatted(what));
  }

  private Reply call(String method, String path, JsonNode body) {
    ResourceManager known = last;
    if (known != null) {
      try {
        return known.call(method, path, body);
      } catch (ClusterUnavailableException e) {
        last = null;
        if (settings.urls().size() == 1) {
          throw e;
        }
      }
    }
    return findActive().manager().call(method, path, body);
  }

  private Active asActive(String url) {
    ResourceManager manager = ResourceManager.at(url, settings, proxies);
    Reply reply = manager.call("GET", "/info", NO_BODY);
    JsonNode info = reply.body().path("clusterInfo");
    if (!info.has("haState")) {
      throw manager.unavailable(
          "did not answer as a ResourceManager %s. Check its address and the login."
              .formatted(reply));
    }
    if (!info.path("haState").asText().equals("ACTIVE")) {
      throw manager.unavailable("is not active. List every ResourceManager in urls.");
    }
    return new Active(manager, info.path("hadoopVersion").asText());
  }
}
