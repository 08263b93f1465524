package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.connectors.energy.GreenSite;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Whether a batch system's nodes are those that the settings describe. */
public final class BatchProbe {
  private final BatchSite site;
  private final BatchSurvey survey;
  private final List<String> problems = new ArrayList<>();

  private BatchProbe(BatchSite site) {
    this.site = site;
    this.survey = site.queue().survey();
  }

  public static Probe of(BatchSite site) {
    return new Probe(Optional.of(site.name()), "batch nodes", () -> new BatchProbe(site).look());
  }

  private Reading look() {
    if (survey.unreadRows() > 0) {
      problems.add(
          "Rows of its answers that were not understood: %s. Their jobs or nodes are left out."
              .formatted(survey.unreadRows()));
    }
    if (survey.nodes().isEmpty()) {
      problems.add("It lists no node. Check that they are up, and that Trimtab may see them.");
    } else {
      new TreeMap<>(site.templates()).values().forEach(this::checkRoom);
      site.green().ifPresent(this::checkServers);
      site.green().ifPresent(green -> checkDataNodes(green.dataNodes().missingFrom(names())));
    }
    return problems.isEmpty() ? Reading.up(summary()) : Reading.down(String.join(" ", problems));
  }

  private void checkRoom(JobTemplate template) {
    Optional<String> queue = template.queue();
    List<BatchNode> open = survey.nodes().stream().filter(node -> node.serves(queue)).toList();
    if (open.isEmpty()) {
      problems.add(
          "jobs.%s goes to %s, which has no node. Set its queue."
              .formatted(
                  template.name(),
                  queue.map(name -> "the queue " + name).orElse("the default queue")));
    } else if (open.stream()
        .noneMatch(node -> node.mightHold(template.processors(), template.mebibytes()))) {
      problems.add(
          "jobs.%s needs %s processors and %s MiB on one node, and none is that large."
              .formatted(template.name(), template.processors(), template.mebibytes()));
    }
  }

  /** Nodes may differ in size, so the site's figure for each need only be their rounded mean. */
  private void checkServers(GreenSite green) {
    Servers stated = green.site().servers();
    int nodes = survey.nodes().size();
    double each =
        survey.nodes().stream().mapToInt(one -> one.node().processors()).average().orElseThrow();
    if (stated.count() != nodes || Math.abs(stated.processorsEach() - each) >= 1) {
      problems.add(
          ("The site file has servers: %s and processors-per-server: %s, but the cluster has %s"
                  + " and %s. Correct the file, or epochs plan for the wrong size.")
              .formatted(stated.count(), stated.processorsEach(), nodes, Math.round(each)));
    }
    long holding = names().stream().filter(green.dataNodes()::include).count();
    if (holding > stated.alwaysOn()) {
      problems.add(
          "The site file's data-nodes match %1$s nodes, which never sleep. Set always-on: %1$s."
              .formatted(holding));
    }
  }

  private void checkDataNodes(List<String> strays) {
    if (!strays.isEmpty()) {
      problems.add(
          ("The site file's data-nodes has %s, which no node matches, so none is put to sleep."
                  + " The nodes have names like %s.")
              .formatted(String.join(", ", strays), names().get(0)));
    }
  }

  private String summary() {
    return "Nodes: %s, with %s asleep and %s unavailable. Jobs: %s, with %s opted in."
        .formatted(
            survey.nodes().size(),
            count(BatchNode.State.ASLEEP),
            count(BatchNode.State.UNAVAILABLE),
            survey.jobs().size(),
            survey.jobs().stream().filter(job -> job.optIn().isPresent()).count());
  }

  private long count(BatchNode.State state) {
    return survey.nodes().stream().filter(node -> node.state() == state).count();
  }

  private List<String> names() {
    return survey.nodes().stream().map(node -> node.node().name()).toList();
  }
}
