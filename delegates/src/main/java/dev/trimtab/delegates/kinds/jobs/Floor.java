package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.Dispatcher;
import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Matching;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.algorithms.dispatch.Round;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.StoredJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A batch system's nodes, less the room of the jobs that are on their way to them. */
final class Floor {
  /** They count as full, so a sleeping node is woken only if no other has room. */
  private static final Loads UNMEASURED =
      new Loads(Loads.UNKNOWN, Loads.UNKNOWN, Loads.UNKNOWN, Loads.UNKNOWN);

  private final BatchSite site;
  private final BatchSurvey survey;
  private final long now;
  private final List<Round.Placed> running = new ArrayList<>();
  private final List<Round.Placed> promised = new ArrayList<>();

  /** {@code open} was read before the survey, so that no job falls between the two. */
  Floor(BatchSite site, List<StoredJob> open, BatchSurvey survey) {
    this.site = site;
    this.survey = survey;
    this.now = site.clock().instant().getEpochSecond();
    Map<String, StoredJob> own = new HashMap<>();
    open.forEach(job -> own.put(job.id(), job));
    Map<String, BatchJob.State> states = new HashMap<>();
    for (BatchJob seen : survey.jobs()) {
      seen.key().ifPresent(key -> states.put(key, seen.state()));
      if (seen.state() == BatchJob.State.RUNNING) {
        place(seen, seen.key().map(own::get).map(job -> job.order().job()).orElse(seen.job()));
      }
    }
    for (StoredJob job : open) {
      BatchJob.State seen = states.get(job.id());
      boolean coming =
          seen == BatchJob.State.PENDING
              || (job.state() == JobState.MATCHED && seen != BatchJob.State.RUNNING);
      if (coming) {
        Started started = new Started(job.order().job(), now, job.processors());
        job.node()
            .ifPresent(n -> promised.add(new Round.Placed(started, n, job.order().mebibytes())));
      }
    }
  }

  /**
   * Nodes and queues that are down count: they may come back. A survey with gaps proves nothing.
   */
  Optional<String> whyNeverFits(Submission job) {
    if (survey.nodes().isEmpty() || survey.unreadRows() > 0) {
      return Optional.empty();
    }
    List<Node> nodes = serving(job.queue()).map(BatchNode::node).toList();
    if (nodes.isEmpty()) {
      return Optional.of("No node serves " + inWords(job.queue()) + ".");
    }
    if (serving(job.queue()).anyMatch(one -> one.mightHold(job.processors(), job.mebibytes()))) {
      return Optional.empty();
    }
    Node largest =
        Collections.max(
            nodes, Comparator.comparingInt(Node::processors).thenComparingLong(Node::mebibytes));
    return Optional.of(
        "No node of %s could ever hold %d processors and %d MiB. The largest has %d and %d MiB."
            .formatted(
                inWords(job.queue()),
                job.processors(),
                job.mebibytes(),
                largest.processors(),
                largest.mebibytes()));
  }

  /** Queues may share nodes, so they take turns: that of the most urgent job first. */
  Matching match(
      List<Candidate> ready, DispatchMethod method, RunTimes runTimes, long longestWait) {
    List<Optional<String>> queues =
        ready.stream()
            .sorted(Comparator.comparingDouble(one -> -one.stored().order().urgency()))
            .map(one -> one.submission().queue())
            .distinct()
            .toList();
    List<Matching.Start> starts = new ArrayList<>();
    List<Skip> left = new ArrayList<>();
    for (Optional<String> queue : queues) {
      Map<String, Round.Queued> waiting = new LinkedHashMap<>();
      ready.stream()
          .filter(one -> one.submission().queue().equals(queue))
          .map(one -> one.queued(now))
          .sorted(Comparator.comparingLong(one -> one.job().submit()))
          .forEach(one -> waiting.put(one.job().id(), one));
      Matching matching =
          Dispatcher.match(
              round(queue, List.copyOf(waiting.values()), runTimes, longestWait), method);
      for (Matching.Start start : matching.starts()) {
        Started started = new Started(start.job(), now, start.job().processors());
        long mebibytes = Objects.requireNonNull(waiting.get(start.job().id())).mebibytes();
        promised.add(new Round.Placed(started, start.node(), mebibytes));
      }
      starts.addAll(matching.starts());
      left.addAll(matching.left());
    }
    return new Matching(starts, left);
  }

  private Round round(
      Optional<String> queue, List<Round.Queued> waiting, RunTimes runTimes, long longestWait) {
    Map<String, List<Round.Placed>> coming =
        promised.stream().collect(Collectors.groupingBy(Round.Placed::node));
    List<Node> nodes =
        survey.nodes().stream()
            .filter(one -> one.takes(queue))
            .map(one -> less(one, coming.getOrDefault(one.node().name(), List.of())))
            .toList();
    Set<String> names = nodes.stream().map(Node::name).collect(Collectors.toSet());
    List<Round.Placed> placed =
        Stream.concat(running.stream(), promised.stream())
            .filter(one -> names.contains(one.node()))
            .toList();
    return new Round(now, nodes, site.weights(), waiting, placed, runTimes, longestWait);
  }

  private static Node less(BatchNode one, List<Round.Placed> coming) {
    Node node = one.node();
    int processors = coming.stream().mapToInt(job -> job.started().processors()).sum();
    long mebibytes = coming.stream().mapToLong(Round.Placed::mebibytes).sum();
    return new Node(
        node.name(),
        node.processors(),
        Math.max(0, node.freeProcessors() - processors),
        node.mebibytes(),
        Math.max(0, node.freeMebibytes() - mebibytes),
        one.state() == BatchNode.State.AWAKE ? node.loads() : UNMEASURED);
  }

  /** A batch system does not say how a job is spread, so each node gets an even share. */
  private void place(BatchJob seen, Job job) {
    int nodes = Math.max(1, seen.nodes().size());
    long start = seen.started().map(Instant::getEpochSecond).orElse(now);
    int share = Math.max(1, seen.job().processors() / nodes);
    seen.nodes()
        .forEach(
            node ->
                running.add(
                    new Round.Placed(
                        new Started(job, start, share), node, seen.mebibytes() / nodes)));
  }

  private Stream<BatchNode> serving(Optional<String> queue) {
    return survey.nodes().stream().filter(one -> one.serves(queue));
  }

  private static String inWords(Optional<String> queue) {
    return queue.map("the queue "::concat).orElse("the default queue");
  }
}
