package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Facts.Fact;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.jobs.JobStage.Stage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs batch jobs. A target is "job ID". A run's own plan asks a person to admit its job to the
 * queue; the plans that submit jobs are made by the {@link ClusterDispatcher}.
 */
public record Dispatching(Map<String, BatchSite> sites, Store store)
    implements PlanKind<JobTicket, JobStage> {
  public static final String NAME = "dispatch-job";

  /** The process that carries out the plans of one round. */
  public static final String ROUND = "dispatch-round";

  private static final String JOB = "job";
  private static final String TEMPLATE = "template";

  /** What to plan with, in order to ask a person about a stored job. */
  static Options question(JobTicket ticket) {
    return new Options(
        Map.of(JOB, ticket.id(), Tickets.TYPE, ticket.type(), Tickets.METHOD, ticket.method()));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<JobStage> stateType() {
    return JobStage.class;
  }

  @Override
  public String describe(JobStage state) {
    return state.toString();
  }

  @Override
  public String headline(List<Change<JobStage>> changes) {
    JobStage first = changes.get(0).after();
    String verb =
        switch (first.stage()) {
          case ABSENT -> "Cancel";
          case ADMITTED -> "Run";
          case SUBMITTED -> "Submit";
        };
    return "%s %s of the type %s"
        .formatted(
            verb,
            changes.size() == 1 ? "a job" : changes.size() + " jobs",
            first.submission().type());
  }

  @Override
  public Set<String> optionNames() {
    return Tickets.NAMES;
  }

  @Override
  public Set<String> standingOptionNames() {
    return Set.of(TEMPLATE);
  }

  @Override
  public void checkCluster(String cluster) {
    if (site(cluster).templates().isEmpty()) {
      throw Refusal.invalid(
          "The cluster %s has no types of job. Add one under trimtab.clusters.%s.jobs."
              .formatted(cluster, cluster));
    }
  }

  @Override
  public void check(String cluster, Options options) {
    checkCluster(cluster);
    new Tickets(site(cluster)).read("", "", options);
  }

  @Override
  public Brief<JobTicket, JobStage> brief(String cluster, Options options) {
    return new Brief<>(
        Tickets.selection(options.get(Tickets.TYPE).orElse("")),
        Optional.empty(),
        Tickets.method(options).label(),
        false,
        false,
        now -> store.jobs().find(options.require(JOB)).orElseThrow().order(),
        (ticket, limits, budget) -> admission(ticket),
        ticket -> Optional.empty(),
        UnaryOperator.identity());
  }

  @Override
  public Brief<JobTicket, JobStage> standingBrief(String cluster, Options options) {
    if (options.get(TEMPLATE).isEmpty()) {
      throw Refusal.invalid(
          "A standing approval of dispatch-job covers one type of job. Give it as 'template'.");
    }
    String type = new Tickets(site(cluster)).template(options, TEMPLATE).name();
    return brief(cluster, options.with(Tickets.TYPE, type));
  }

  /** The job's own run follows it to its end, and how it ends says nothing against its plan. */
  @Override
  public Duration watch(Duration usual) {
    return Duration.ZERO;
  }

  /** The room on the nodes and a standing approval's own rate bound jobs. */
  @Override
  public boolean keepsToRates() {
    return false;
  }

  @Override
  public boolean mayDoHarm() {
    return false;
  }

  /** A job that has lost its room since its round waits in the batch system, which is harmless. */
  @Override
  public List<Skip> recheck(String cluster, List<Change<JobStage>> approved, Instant observedAt) {
    return List.of();
  }

  @Override
  public Map<String, List<Choice>> choices() {
    Map<String, List<Choice>> choices = new HashMap<>();
    choices.put(
        Tickets.METHOD,
        Stream.of(DispatchMethod.values()).map(one -> Choice.of(one.label())).toList());
    sites.keySet().forEach(name -> choices.put(Tickets.TYPE + ":" + name, templates(name)));
    return choices;
  }

  @Override
  public List<Choice> templates(String cluster) {
    return Optional.ofNullable(sites.get(cluster)).map(Dispatching::typesOf).orElse(List.of());
  }

  @Override
  public Actuator<JobStage> actuator(String cluster) {
    return new Submitter(site(cluster), store);
  }

  BatchSite site(String cluster) {
    return Optional.ofNullable(sites.get(cluster))
        .orElseThrow(() -> Refusal.runsNo(cluster, "batch jobs", sites.keySet()));
  }

  private Proposal<JobStage> admission(JobTicket ticket) {
    Submission job =
        new Tickets(site(ticket.cluster())).submission(ticket, ticket.askedProcessors());
    Action<JobStage> action =
        JobStage.reach(
            Stage.ADMITTED,
            job,
            "No standing approval covers it. Once approved, it waits for its turn and for room.");
    Facts facts =
        new Facts(
            "The job",
            List.of(action.target()),
            List.of(
                new Fact("Command", job.command()),
                new Fact("Processors", List.of(String.valueOf(job.processors()))),
                new Fact("Memory", List.of(job.mebibytes() + " MiB")),
                new Fact("Time limit", List.of(job.timeLimit().toMinutes() + " min")),
                new Fact("Queue", List.of(job.queue().orElse("The default"))),
                new Fact("Urgency", List.of(String.valueOf(ticket.urgency()))),
                new Fact("Deadline", ticket.deadline().map(Instant::toString).stream().toList())));
    Overview overview =
        new Overview(List.of(), Optional.empty(), List.of(facts), List.of(), List.of());
    return new Proposal<>(List.of(action), List.of(), targets -> overview);
  }

  private static List<Choice> typesOf(BatchSite site) {
    return new TreeMap<>(site.templates())
        .values().stream()
            .map(one -> new Choice(one.name(), one.name() + ": " + String.join(" ", one.command())))
            .toList();
  }
}
