package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.calls.Quotes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads nodes and applications. One that is not understood is empty. */
final class Replies {
  static final Pattern ID = Pattern.compile("application_\\d{1,18}_\\d{1,9}");

  private static final Set<String> GONE = Set.of("LOST", "SHUTDOWN", "REBOOTED");

  private Replies() {}

  /** A node that restarts on another port leaves its old entry behind. That one is left out. */
  static List<JsonNode> withoutEchoes(List<JsonNode> nodes) {
    List<JsonNode> kept = new ArrayList<>(nodes.stream().filter(node -> !isGone(node)).toList());
    Set<String> hosts = new HashSet<>(kept.stream().map(Replies::host).toList());
    for (JsonNode node : nodes) {
      if (isGone(node) && hosts.add(host(node))) {
        kept.add(node);
      }
    }
    return kept;
  }

  /**
   * It is named by its web address, as applications name it. Its id may change at a restart. One
   * that is gone has no address, and only one that runs has its size in what is used and free.
   */
  static Optional<BatchNode> node(JsonNode node) {
    String name = isGone(node) ? host(node) : node.path("nodeHTTPAddress").asText("");
    if (name.isEmpty()
        || !hasNumbers(
            node, "usedVirtualCores", "availableVirtualCores", "usedMemoryMB", "availMemoryMB")) {
      return Optional.empty();
    }
    int freeCores = node.path("availableVirtualCores").asInt();
    int cores = freeCores + node.path("usedVirtualCores").asInt();
    long freeMemory = node.path("availMemoryMB").asLong();
    long memory = freeMemory + node.path("usedMemoryMB").asLong();
    if (cores == 0) {
      cores = node.at("/totalResource/vCores").asInt();
      memory = node.at("/totalResource/memory").asLong();
    }
    Loads loads =
        new Loads(
            load(node, "cpuUtilization", "nodeCPUUsage", cores),
            load(node, "memUtilization", "nodePhysicalMemoryMB", memory),
            Loads.UNKNOWN,
            Loads.UNKNOWN);
    return Optional.of(
        new BatchNode(
            new Node(name, cores, Math.max(0, freeCores), memory, Math.max(0, freeMemory), loads),
            node.path("state").asText().equals("RUNNING")
                ? BatchNode.State.AWAKE
                : BatchNode.State.UNAVAILABLE,
            Set.of()));
  }

  static Optional<BatchJob> job(JsonNode app) {
    if (!ID.matcher(app.path("id").asText()).matches() || !hasNumbers(app, "startedTime")) {
      return Optional.empty();
    }
    Tags tags = Tags.read(app.path("applicationTags").asText(""));
    return Outcome.of(app, tags.key().isPresent()).map(outcome -> job(app, tags, outcome));
  }

  private static BatchJob job(JsonNode app, Tags tags, Outcome outcome) {
    String host = app.path("amHostHttpAddress").asText("");
    return new BatchJob(
        Job.plain(
            app.path("id").asText(),
            app.path("startedTime").asLong() / 1000,
            (int) Math.max(1, tags.processors().orElse(app.path("allocatedVCores").asLong())),
            tags.seconds().orElse(BatchJob.NO_LIMIT.toSeconds()),
            app.path("user").asText(""),
            Quotes.shortened(app.path("name").asText(""))),
        outcome.state(),
        tags.key(),
        Optional.empty(),
        Math.max(0, tags.mebibytes().orElse(app.path("allocatedMB").asLong())),
        host.isEmpty() ? List.of() : List.of(host),
        Optional.empty(),
        time(app.path("launchTime")),
        time(app.path("finishedTime")).filter(any -> outcome.state().isOver()),
        outcome.exitCode(),
        outcome.detail());
  }

  /**
   * Newer releases give a percentage of the machine. Older ones give an amount, which can only be
   * set against what YARN may use. Until a node has measured, it reports no memory in use.
   */
  private static double load(JsonNode node, String percent, String amount, long whole) {
    JsonNode used = node.path("resourceUtilization");
    double share =
        node.has(percent)
            ? node.path(percent).asDouble(Loads.UNKNOWN) / 100
            : used.path(amount).asDouble(Loads.UNKNOWN) / whole;
    boolean measured = used.path("nodePhysicalMemoryMB").asLong() > 0 && share >= 0;
    return measured ? Math.min(1, share) : Loads.UNKNOWN;
  }

  private static boolean isGone(JsonNode node) {
    return GONE.contains(node.path("state").asText());
  }

  private static String host(JsonNode node) {
    return node.path("nodeHostName").asText("");
  }

  private static Optional<Instant> time(JsonNode millis) {
    return Optional.of(millis.asLong()).filter(since -> since > 0).map(Instant::ofEpochMilli);
  }

  private static boolean hasNumbers(JsonNode item, String... names) {
    return Stream.of(names).allMatch(name -> item.path(name).isNumber());
  }
}
