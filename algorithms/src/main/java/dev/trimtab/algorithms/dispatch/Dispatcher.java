package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.dispatch.Round.Queued;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Skip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Matches a cluster's waiting jobs to its nodes. */
public final class Dispatcher {
  private Dispatcher() {}

  public static Matching match(Round round, DispatchMethod method) {
    List<Node> nodes = new ArrayList<>(round.nodes());
    nodes.sort(Comparator.comparingDouble(node -> node.loads().weighted(round.weights())));
    List<Queued> queue = new ArrayList<>(round.waiting());
    if (method != DispatchMethod.FCFS) {
      queue.sort(Comparator.comparingDouble(one -> -one.job().urgency()));
    }
    int[] processors = nodes.stream().mapToInt(Node::freeProcessors).toArray();
    long[] memory = nodes.stream().mapToLong(Node::freeMebibytes).toArray();
    List<Matching.Start> starts = new ArrayList<>();
    List<Skip> left = new ArrayList<>();
    for (Queued one : queue) {
      Job job = one.job();
      int at = 0;
      while (at < nodes.size()
          && (processors[at] < job.processors() || memory[at] < one.mebibytes())) {
        at++;
      }
      if (at == nodes.size()) {
        left.add(new Skip(job.id(), "No node has room for it now."));
      } else {
        processors[at] -= job.processors();
        memory[at] -= one.mebibytes();
        starts.add(
            new Matching.Start(
                job, nodes.get(at).name(), round.runTimes().seconds(job), "It is next."));
      }
    }
    return new Matching(starts, left);
  }
}
