package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.probes.Reading;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The YARN cluster that the settings name. Making one calls nothing. */
public final class YarnQueue implements BatchQueue {
  private static final String NODES =
      "/nodes?states=NEW,RUNNING,UNHEALTHY,DECOMMISSIONING,LOST,SHUTDOWN,REBOOTED";
  private static final String BRIEFLY = "?deSelects=resourceRequests";
  private static final String OPEN_APPS =
      "/apps" + BRIEFLY + "&states=NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING";

  private final Api api;

  public YarnQueue(YarnSettings settings) {
    api = new Api(settings, new Proxies(System.getenv()));
  }

  public Reading probe() {
    try {
      Api.Active active = api.findActive();
      return Reading.up(
          "Hadoop %s is active at %s.".formatted(active.version(), active.manager().url()));
    } catch (ClusterUnavailableException e) {
      return Reading.down(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public BatchSurvey survey() {
    List<JsonNode> nodeRows = Replies.withoutEchoes(api.list(NODES, "nodes", "node"));
    List<JsonNode> appRows = api.list(OPEN_APPS, "apps", "app");
    List<BatchNode> nodes = understood(nodeRows, Replies::node, "node");
    List<BatchJob> jobs = understood(appRows, Replies::job, "application");
    return new BatchSurvey(
        nodes.stream().sorted(Comparator.comparing(one -> one.node().name())).toList(),
        jobs.stream().filter(job -> !job.state().isOver()).toList(),
        nodeRows.size() - nodes.size() + appRows.size() - jobs.size());
  }

  /** An id costs nothing until it is used. Others can copy a tag, but only after the first use. */
  @Override
  public String reserve(Submission submission) {
    return tagged("/apps" + BRIEFLY, Tags.ofKey(submission.key())).stream()
        .min(Comparator.comparingLong(app -> app.path("startedTime").asLong()))
        .map(app -> app.path("id").asText())
        .orElseGet(this::newId);
  }

  /** YARN accepts an id that it has already, and does nothing. */
  @Override
  public void launch(String id, Submission submission) {
    api.write("take the job", "POST", "/apps", Launch.request(id, submission));
  }

  /** The list takes no ids, and that of all ended applications is long. So each is fetched once. */
  @Override
  public Map<String, BatchJob> follow(Collection<String> ids) {
    Set<String> missing = new TreeSet<>(ids);
    missing.removeIf(Replies.ID.asMatchPredicate().negate());
    Map<String, BatchJob> found = new HashMap<>();
    if (missing.size() > 1) {
      for (JsonNode app : tagged(OPEN_APPS, Tags.OWN)) {
        if (missing.remove(app.path("id").asText())) {
          keep(app, found);
        }
      }
    }
    SideBySide.map(missing, id -> api.find("/apps/" + id + BRIEFLY))
        .forEach(reply -> reply.ifPresent(body -> keep(body.path("app"), found)));
    return found;
  }

  /** An id holds its ResourceManager's start. A later one may have forgotten a job that ran. */
  @Override
  public boolean awaitsLaunch(String id) {
    return api.find("/info")
        .filter(info -> id.startsWith("application_" + info.at("/clusterInfo/id").asText() + "_"))
        .isPresent();
  }

  @Override
  public void cancel(String id) {
    if (Replies.ID.matcher(id).matches()) {
      JsonNode killed = JsonNodeFactory.instance.objectNode().put("state", "KILLED");
      api.write("kill " + id, "PUT", "/apps/" + id + "/state", killed);
    }
  }

  @Override
  public Optional<StartTimes> startTimes() {
    return Optional.empty();
  }

  @Override
  public Optional<NodePower> nodePower() {
    return Optional.empty();
  }

  private List<JsonNode> tagged(String apps, String tag) {
    return api.list(Addresses.with(apps, "applicationTags", tag), "apps", "app");
  }

  private String newId() {
    JsonNode empty = JsonNodeFactory.instance.objectNode();
    String id =
        api.write("give out an id", "POST", "/apps/new-application", empty)
            .path("application-id")
            .asText();
    if (!Replies.ID.matcher(id).matches()) {
      throw Api.notUnderstood("application-id");
    }
    return id;
  }

  /** To leave an unread one out would say that it is gone. */
  private static void keep(JsonNode app, Map<String, BatchJob> found) {
    BatchJob job = Replies.job(app).orElseThrow(() -> Api.notUnderstood("application"));
    found.put(job.job().id(), job);
  }

  private static <T> List<T> understood(
      List<JsonNode> rows, Function<JsonNode, Optional<T>> reader, String what) {
    List<T> read = rows.stream().map(reader).flatMap(Optional::stream).toList();
    if (read.isEmpty() && !rows.isEmpty()) {
      throw Api.notUnderstood(what);
    }
    return read;
  }
}
