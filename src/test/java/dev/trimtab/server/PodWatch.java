package dev.trimtab.server;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.store.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows every change to a namespace's pods, so that no moment goes unseen. */
final class PodWatch implements AutoCloseable {
  private final String namespace;
  private final Process kubectl;
  private final Map<String, String> serving = new HashMap<>();
  private final Map<String, Long> fewest = new HashMap<>();
  private final Map<String, Long> most = new HashMap<>();

  PodWatch(String namespace) throws IOException {
    this.namespace = namespace;
    String pods = "/api/v1/namespaces/" + namespace + "/pods";
    kubectl = Kubectl.start("get", "--raw", pods + "?watch=1&resourceVersion=0");
    new Thread(() -> kubectl.inputReader().lines().forEach(this::see)).start();
    catchUp();
  }

  /** By the label app, the fewest ready pods that were left whenever one stopped serving. */
  Map<String, Long> fewestReady() {
    catchUp();
    return copy(fewest);
  }

  Map<String, Long> mostReady() {
    catchUp();
    return copy(most);
  }

  @Override
  public void close() {
    // Unlike Process.destroy, this leaves the output open for its reader to finish.
    kubectl.toHandle().destroy();
  }

  private synchronized void see(String line) {
    JsonNode event = Json.read(line, JsonNode.class);
    LivePod pod = LivePod.read(event.path("object"));
    String app = pod.labels().get("app");
    if (serves(pod) && !event.path("type").asText().equals("DELETED")) {
      serving.put(pod.uid(), app);
      most.merge(app, ready(app), Math::max);
    } else if (serving.remove(pod.uid()) != null) {
      fewest.merge(app, ready(app), Math::min);
    }
  }

  private long ready(String app) {
    return serving.values().stream().filter(app::equals).count();
  }

  private void catchUp() {
    await().atMost(Duration.ofMinutes(1)).until(() -> copy(serving).keySet().equals(servingNow()));
  }

  private Set<String> servingNow() {
    return Kubectl.get(namespace, "pods")
        .path("items")
        .valueStream()
        .map(LivePod::read)
        .filter(PodWatch::serves)
        .map(LivePod::uid)
        .collect(Collectors.toSet());
  }

  private synchronized <T> Map<String, T> copy(Map<String, T> shared) {
    return Map.copyOf(shared);
  }

  private static boolean serves(LivePod pod) {
    return pod.active() && pod.ready();
  }
}
