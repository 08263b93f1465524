package dev.trimtab.server;

import static dev.trimtab.server.DemoProjects.APPLICANT;
import static dev.trimtab.server.DemoProjects.COLLEGE;
import static dev.trimtab.server.DemoProjects.MENTOR;
import static dev.trimtab.server.DemoProjects.OTHER_APPLICANT;
import static dev.trimtab.server.DemoProjects.UNIVERSITY;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.shares.Quota;
import dev.trimtab.delegates.projects.Reviewers;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Invented projects of the last months. They go straight into the store, as the process takes no
 * project that has already ended.
 */
record DemoPastProjects(Store store, Instant now) {
  private static final int DAYS_TO_START = 14;
  private static final int DAYS_TO_END = 74;

  private record Idea(String title, String summary, String field, Share wanted) {}

  void add() {
    Idea hydrogen =
        new Idea(
            "Map neutral hydrogen in nearby galaxies",
            "Calibrates and grids archived 21 cm spectra of twelve galaxies.",
            "Astronomy",
            new Share(12, 32, 9000));
    Idea traffic =
        new Idea(
            "Forecast traffic on the campus network",
            "Compares recurrent networks with smoothing on a year of link counters.",
            "Computer science",
            new Share(10, 24, 6000));
    Idea proteins =
        new Idea(
            "Fold every protein of a soil sample",
            "Predicts the structures of all the proteins in one metagenome.",
            "Biology",
            new Share(32, 128, 20_000));
    List<Project> projects =
        List.of(
            finished(
                submitted(APPLICANT, 150, hydrogen),
                6,
                new Share(11, 26, 7400),
                "Mapped all twelve galaxies. Three have warped discs, and one pair is joined by a"
                    + " bridge of gas. A pulsar backend's interference cost two nights of data."),
            finished(
                submitted(OTHER_APPLICANT, 95, traffic),
                9,
                new Share(6, 14, 2300),
                "Smoothing did as well as the networks an hour ahead, at a hundredth of the"
                    + " computing time. The networks won only at the start of a term."),
            rejected(
                submitted(OTHER_APPLICANT, 55, proteins),
                "This needs graphics processors, and the cluster has none."));
    store.run(() -> projects.forEach(store.projects()::add));
  }

  private Project submitted(String applicant, int daysAgo, Idea idea) {
    Instant then = now.minus(Duration.ofDays(daysAgo));
    LocalDate day = LocalDate.ofInstant(then, ZoneOffset.UTC);
    Application application =
        new Application(
            idea.title(),
            idea.summary(),
            idea.field(),
            List.of("team lead", "analyst"),
            MENTOR,
            day.plusDays(DAYS_TO_START),
            day.plusDays(DAYS_TO_END),
            "demo",
            idea.wanted());
    return Project.draft(UUID.randomUUID().toString(), applicant, then, application)
        .alsoAsking(Set.of(MENTOR), Set.of())
        .withEvent(new ProjectEvent(then, Kind.SUBMITTED, applicant, "", ""));
  }

  private static Project finished(Project project, int daysToDecide, Share used, String results) {
    return project
        .alsoAsking(Set.of(), Set.of(Reviewers.groupOf(COLLEGE), Reviewers.groupOf(UNIVERSITY)))
        .withEvent(review(project, 2, Kind.ENDORSED, MENTOR, "The team has tried it in small."))
        .withEvent(review(project, 4, Kind.ENDORSED, COLLEGE, ""))
        .withEvent(review(project, daysToDecide, Kind.ENDORSED, UNIVERSITY, "Publish the code."))
        .withEvent(step(project, daysToDecide, Kind.APPROVED, ""))
        .withEvent(step(project, daysToDecide + 1, Kind.GRANTED, ""))
        .withEvent(step(project, DAYS_TO_END + 1, Kind.WITHDRAWN, ""))
        .withEvent(step(project, DAYS_TO_END + 5, Kind.REPORTED, project.applicant()))
        .withGrant(new Grant(Quota.namespaceOf(project.id()), project.application().wanted(), used))
        .withResults(new Results(results, true))
        .withState(ProjectState.FINISHED);
  }

  private static Project rejected(Project project, String reason) {
    return project
        .withEvent(review(project, 3, Kind.REJECTED, MENTOR, reason))
        .withState(ProjectState.REJECTED);
  }

  /** The demo's reviewers are named for their stages. */
  private static ProjectEvent review(Project project, int day, Kind kind, String by, String text) {
    return new ProjectEvent(project.created().plus(Duration.ofDays(day)), kind, by, by, text);
  }

  private static ProjectEvent step(Project project, int day, Kind kind, String by) {
    return new ProjectEvent(project.created().plus(Duration.ofDays(day)), kind, by, "", "");
  }
}
