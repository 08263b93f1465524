package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** Makes a project for a test: submitted, for March 2027, and newer than all before it. */
public final class Sample {
  private static final AtomicLong MADE = new AtomicLong();

  private final String id;
  private final String title;
  private final Instant created =
      Instant.parse("2027-01-01T00:00:00Z").plusSeconds(MADE.incrementAndGet());
  private String applicant = "applicant";
  private String summary = "";
  private String field = "physics";
  private List<String> team = List.of();
  private boolean isDraft;
  private UnaryOperator<Project> review = project -> project;
  private UnaryOperator<Project> ending = project -> project;

  private Sample(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public static Sample titled(String id, String title) {
    return new Sample(id, title);
  }

  public Sample by(String login) {
    applicant = login;
    return this;
  }

  public Sample summary(String text) {
    summary = text;
    return this;
  }

  public Sample field(String name) {
    field = name;
    return this;
  }

  public Sample team(String... names) {
    team = List.of(names);
    return this;
  }

  public Sample draft() {
    isDraft = true;
    return this;
  }

  public Sample review(String comment) {
    var event = new ProjectEvent(created, ProjectEvent.Kind.ENDORSED, "mentor", "mentor", comment);
    review =
        project ->
            project
                .withEvent(event)
                .alsoAsking(Set.of(), Set.of("college-reviewers"))
                .withState(ProjectState.IN_REVIEW);
    return this;
  }

  public Sample results(String text, boolean published) {
    ending =
        project ->
            project.withResults(new Results(text, published)).withState(ProjectState.FINISHED);
    return this;
  }

  public Project build() {
    LocalDate start = LocalDate.of(2027, 3, 1);
    Share wanted = new Share(4, 16, 100);
    var application =
        new Application(
            title, summary, field, team, "mentor", start, start.plusDays(30), "demo", wanted);
    Project draft = Project.draft(id, applicant, created, application);
    if (isDraft) {
      return draft;
    }
    Project submitted =
        draft.alsoAsking(Set.of("mentor"), Set.of()).withState(ProjectState.WITH_MENTOR);
    return ending.apply(review.apply(submitted));
  }
}
