package dev.trimtab.algorithms.projects.statistics;

import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.APPROVED;
import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.ENDORSED;
import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.GRANTED;
import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.REJECTED;
import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.RETURNED;
import static dev.trimtab.algorithms.projects.ProjectEvent.Kind.SUBMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.algorithms.projects.statistics.ProjectStatistics.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ProjectStatisticsTest {
  private static final Share NOTHING = new Share(0, 0, 0);

  /** Decided after 2, 10 and 0.5 days, and a draft. */
  private static final List<Project> PROJECTS =
      List.of(
          project(
                  ProjectState.ACTIVE,
                  "physics",
                  at("01-30T00", SUBMITTED),
                  at("01-31T00", ENDORSED),
                  at("02-01T00", APPROVED),
                  at("02-09T00", GRANTED))
              .withGrant(new Grant("a", new Share(8, 32, 1000), new Share(6, 8, 250))),
          project(
                  ProjectState.ACTIVE,
                  "biology",
                  at("02-01T00", SUBMITTED),
                  at("02-02T00", RETURNED),
                  at("02-09T00", SUBMITTED),
                  at("02-11T00", APPROVED))
              .withGrant(new Grant("b", new Share(4, 16, 500), new Share(1, 2, 50))),
          project(
              ProjectState.REJECTED,
              "physics",
              at("02-03T00", SUBMITTED),
              at("02-03T12", REJECTED)),
          project(ProjectState.DRAFT, "physics"));

  @Test
  void theTotalHasTheMiddleTimeAndTheSumsOfGrants() {
    assertThat(ProjectStatistics.of(PROJECTS).total())
        .isEqualTo(
            new Row(
                "total",
                4,
                3,
                OptionalDouble.of(2),
                new Share(12, 48, 1500),
                new Share(7, 10, 300)));
  }

  @Test
  void statesComeInTheOrderOfTheProcess() {
    assertThat(ProjectStatistics.of(PROJECTS).byState())
        .extracting(Row::key, Row::projects, Row::medianDaysToDecision)
        .containsExactly(
            tuple("draft", 1, OptionalDouble.empty()),
            tuple("rejected", 1, OptionalDouble.of(0.5)),
            tuple("active", 2, OptionalDouble.of(6)));
  }

  @Test
  void fieldsComeByName() {
    assertThat(ProjectStatistics.of(PROJECTS).byField())
        .containsExactly(
            new Row(
                "biology", 1, 1, OptionalDouble.of(10), new Share(4, 16, 500), new Share(1, 2, 50)),
            new Row(
                "physics",
                3,
                2,
                OptionalDouble.of(1.25),
                new Share(8, 32, 1000),
                new Share(6, 8, 250)));
  }

  @Test
  void aProjectCountsInTheMonthOfItsFirstSubmission() {
    assertThat(ProjectStatistics.of(PROJECTS).byMonth())
        .extracting(Row::key, Row::projects)
        .containsExactly(tuple("2026-12", 1), tuple("2027-01", 1), tuple("2027-02", 2));
  }

  @Test
  void anApprovalThatWasReturnedIsNoDecision() {
    Project returned =
        project(
            ProjectState.RETURNED,
            "physics",
            at("01-01T00", SUBMITTED),
            at("01-02T00", APPROVED),
            at("01-03T00", RETURNED));

    assertThat(ProjectStatistics.of(List.of(returned)).total().decided()).isZero();
  }

  @Test
  void noProjectsHaveNoMedian() {
    Row none = new Row("total", 0, 0, OptionalDouble.empty(), NOTHING, NOTHING);

    assertThat(ProjectStatistics.of(List.of()))
        .isEqualTo(new ProjectStatistics(none, List.of(), List.of(), List.of()));
  }

  private static ProjectEvent at(String hour, ProjectEvent.Kind kind) {
    return new ProjectEvent(Instant.parse("2027-" + hour + ":00:00Z"), kind, "", "", "");
  }

  private static Project project(ProjectState state, String field, ProjectEvent... history) {
    LocalDate day = LocalDate.of(2027, 3, 1);
    Share wanted = new Share(99, 99, 99);
    Project project =
        Project.draft(
            "id",
            "applicant",
            Instant.parse("2026-12-31T23:00:00Z"),
            new Application("Title", "", field, List.of(), "mentor", day, day, "demo", wanted));
    for (ProjectEvent event : history) {
      project = project.withEvent(event);
    }
    return project.withState(state);
  }
}
