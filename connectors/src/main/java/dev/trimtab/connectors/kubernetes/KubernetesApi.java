package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.calls.Retries;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The one place that logs in, pages, retries and puts failures into words. It logs in on first use,
 * and may be shared between threads.
 *
 * <p>Every failure is a {@link ClusterUnavailableException}; after an {@link ApiRefusalException}
 * nothing has changed. An empty namespace stands for the whole cluster.
 */
public final class KubernetesApi implements AutoCloseable {
  /** How the server is to read a patch. */
  public enum Patch {
    JSON("application/json-patch+json"),
    MERGE("application/merge-patch+json"),
    STRATEGIC("application/strategic-merge-patch+json");

    private final String contentType;

    Patch(String contentType) {
      this.contentType = contentType;
    }
  }

  /**
   * @param timeout for one request with all its tries
   * @param firstPause doubles with each try, unless the server asks for a longer one
   */
  record Patience(Duration timeout, Duration firstPause) {
    /** A third of a job's lock. */
    static final Patience USUAL = new Patience(Duration.ofSeconds(10), Duration.ofMillis(250));
  }

  private static final String PAGE_SIZE = "500";

  private final Login login;
  private final Session session;

  public KubernetesApi(KubernetesSettings settings) {
    this(Login.of(settings), Patience.USUAL);
  }

  KubernetesApi(Login login, Patience patience) {
    this.login = login;
    this.session = new Session(login, patience);
  }

  /** For someone at a terminal, who sees what a login plugin says and has time to answer it. */
  public static KubernetesApi attended(KubernetesSettings settings) {
    return new KubernetesApi(Login.of(settings).atTerminal(), Patience.USUAL);
  }

  public KubernetesSettings settings() {
    return login.settings();
  }

  /** The server's address. */
  public String server() {
    return session.connection().server();
  }

  /** The name of the kubeconfig's context. Empty with a pod's own login. */
  public Optional<String> context() {
    return Optional.ofNullable(session.connection().config().getCurrentContext())
        .map(NamedContext::getName);
  }

  /** The namespace of the kubeconfig's context, or of Trimtab's pod. */
  public Optional<String> ownNamespace() {
    return Optional.ofNullable(session.connection().config().getNamespace())
        .filter(ApiResource::isName);
  }

  /** Such as {@code v1.34.3}. It is the cheapest call, and needs no grant. */
  public String version() {
    Call call = new Call("get", "/version", "", "version");
    return object(call, UnaryOperator.identity()).path("gitVersion").asText();
  }

  /**
   * The whole list as of one moment, or a failure; never a part of it.
   *
   * @param reader keeps what is needed of each object, and may see an object twice
   */
  public <T> List<T> list(ApiResource resource, Query query, Function<JsonNode, T> reader) {
    Call call =
        Call.of("list", resource, query.namespace(), "")
            .with("limit", PAGE_SIZE)
            .with("labelSelector", query.labels())
            .with("fieldSelector", query.fields());
    for (int tries = 1; ; tries++) {
      try {
        return pages(call, reader);
      } catch (ApiRefusalException e) {
        // After 410 the earlier pages belong to a moment that the server has forgotten.
        if (e.code() != 410 || tries == Retries.TRIES) {
          throw e;
        }
      }
    }
  }

  /** Asks for one object, and throws what a list would. */
  public void tryListing(ApiResource resource, String namespace) {
    object(Call.of("list", resource, namespace, "").with("limit", "1"), UnaryOperator.identity());
  }

  public Optional<JsonNode> get(ApiResource resource, String namespace, String name) {
    try {
      return Optional.of(
          object(Call.of("get", resource, namespace, name), UnaryOperator.identity()));
    } catch (ApiRefusalException e) {
      if (e.code() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Returns the object as stored. A patch with a stale resourceVersion is refused with 409. */
  public JsonNode patch(
      ApiResource resource, String namespace, String name, Patch type, JsonNode patch) {
    return object(
        Call.of("patch", resource, namespace, name).with("fieldManager", "trimtab"),
        request -> request.patch(type.contentType, patch.toString()));
  }

  /** Returns the object as {@link #patch} would store it, after admission. */
  public JsonNode dryRun(
      ApiResource resource, String namespace, String name, Patch type, JsonNode patch) {
    return object(
        Call.of("patch", resource, namespace, name).with("dryRun", "All"),
        request -> request.patch(type.contentType, patch.toString()));
  }

  /** Returns the object as stored. For a subresource, the object names its parent. */
  public JsonNode create(ApiResource resource, String namespace, JsonNode object) {
    return post(resource, namespace, object, "");
  }

  /** Returns the object as {@link #create} would store it, after admission. */
  public JsonNode dryRunCreate(ApiResource resource, String namespace, JsonNode object) {
    return post(resource, namespace, object, "All");
  }

  public void delete(ApiResource resource, String namespace, String name) {
    delete(resource, namespace, name, Fields.JSON.createObjectNode());
  }

  /** Deletes this very object. Another one of its name is refused with 409. */
  public void delete(ApiResource resource, JsonNode object) {
    ObjectNode options = Fields.JSON.createObjectNode();
    options.putObject("preconditions").set("uid", object.at("/metadata/uid"));
    delete(resource, Fields.namespace(object), Fields.name(object), options);
  }

  private void delete(ApiResource resource, String namespace, String name, ObjectNode options) {
    options.put("propagationPolicy", "Background");
    object(
        Call.of("delete", resource, namespace, name),
        request -> request.delete("application/json", options.toString()));
  }

  private JsonNode post(ApiResource resource, String namespace, JsonNode object, String dryRun) {
    String parent = resource.subresource().isEmpty() ? "" : Fields.name(object);
    return object(
        Call.of("create", resource, namespace, parent).with("dryRun", dryRun),
        request -> request.post("application/json", object.toString()));
  }

  /** Forgets the login. A later call logs in again. */
  @Override
  public void close() {
    session.end();
  }

  private <T> List<T> pages(Call call, Function<JsonNode, T> reader) {
    List<T> items = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    String next = "";
    do {
      HttpResponse<byte[]> reply =
          session.send(call.with("continue", next), UnaryOperator.identity());
      try {
        next = Replies.readPage(reply, reader, items);
      } catch (IOException e) {
        throw garbled(call);
      } catch (IllegalArgumentException | DateTimeException e) {
        throw new ClusterUnavailableException(
            "The reply of %s to \"%s\" cannot be read: %s."
                .formatted(server(), call, e.getMessage()));
      }
      if (!seen.add(next)) {
        throw garbled(call);
      }
    } while (!next.isEmpty());
    return items;
  }

  private JsonNode object(Call call, UnaryOperator<HttpRequest.Builder> method) {
    JsonNode object = Replies.json(session.send(call, method));
    if (!object.isObject()) {
      throw garbled(call);
    }
    return object;
  }

  private ClusterUnavailableException garbled(Call call) {
    return new ClusterUnavailableException(
        "The reply of %s to \"%s\" was cut short, or is not from a Kubernetes API server."
            .formatted(server(), call));
  }
}
