package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Facts.Fact;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.shares.Allotment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A project beside its cluster, and the plans that follow from that. They heed no cool-down, as
 * each is asked for and a person answers it.
 *
 * @param found its namespace, if that exists
 */
record Petition(Project project, Optional<Allotment> found, Commitments cluster) {
  Proposal<Quota> grant() {
    return propose(
        found.flatMap(Allotment::quota).orElse(Resources.NONE),
        wanted(),
        "The project has passed its reviews. It gets the namespace %s with this quota."
            .formatted(wanted().namespace()),
        cluster.risks(wanted().amount()));
  }

  /** If someone has deleted the quota, one of zero is made. */
  Proposal<Quota> withdrawal() {
    if (found.filter(space -> !space.has(Resources.NONE)).isEmpty()) {
      return new Proposal<>(
          List.of(), List.of(new Skip(wanted().target(), "It has no quota to withdraw.")));
    }
    return propose(
        found.flatMap(Allotment::quota).orElse(wanted().amount()),
        wanted().afterWithdrawal(),
        "The project has no claim to it. No new pod can start in its namespace, and nothing is"
            + " deleted.",
        List.of());
  }

  private Quota wanted() {
    return new Quota(
        project.id(),
        project.application().title(),
        Quota.namespaceOf(project.id()),
        Quota.amountOf(project.application().wanted()),
        false);
  }

  private Proposal<Quota> propose(Resources before, Quota after, String why, List<Risk> risks) {
    Quota quota = wanted();
    Action<Quota> action =
        new Action<>(
            new Change<>(quota.target(), quota.with(before), after),
            why,
            List.of(),
            after.admitsPods(),
            Sequencing.IN_PLACE,
            Evidence.NONE.plus(risks));
    List<String> about = List.of(quota.target());
    Overview overview =
        new Overview(
            List.of(),
            Optional.empty(),
            List.of(
                new Facts("Project", about, aboutTheProject()),
                new Facts("The cluster when this share was planned", about, aboutTheCluster())),
            List.of(),
            List.of());
    return new Proposal<>(List.of(action), List.of(), targets -> overview);
  }

  private List<Fact> aboutTheProject() {
    Application asked = project.application();
    return List.of(
        fact("Title", asked.title()),
        fact("Applicant", project.applicant()),
        fact("State", project.state().label()),
        fact("Dates", asked.start() + " to " + asked.end()),
        new Fact("Approved by", endorsements()),
        fact("Core-hours (not enforced)", Quota.plain(asked.wanted().coreHours())));
  }

  private List<Fact> aboutTheCluster() {
    return Stream.of(
            Stream.of(fact("This project's quota", Quota.inWords(wanted().amount()))),
            found.stream().map(own -> fact("Its pods request", Quota.inWords(own.requested()))),
            cluster.facts().stream())
        .flatMap(facts -> facts)
        .toList();
  }

  /** Those of the last round: earlier ones were of another text. */
  private List<String> endorsements() {
    List<String> names = new ArrayList<>();
    for (ProjectEvent event : project.history()) {
      if (event.kind() == ProjectEvent.Kind.SUBMITTED) {
        names.clear();
      } else if (event.kind() == ProjectEvent.Kind.ENDORSED) {
        names.add(event.by() + " (" + event.stage() + ")");
      }
    }
    return names;
  }

  private static Fact fact(String label, String value) {
    return new Fact(label, List.of(value));
  }
}
