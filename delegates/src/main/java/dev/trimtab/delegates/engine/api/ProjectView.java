package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Attachment;
import dev.trimtab.algorithms.projects.Exhibit;
import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One project, for those who may read all of it. */
record ProjectView(
    String id,
    String title,
    String summary,
    String field,
    List<String> team,
    String mentor,
    LocalDate start,
    LocalDate end,
    String cluster,
    Share wanted,
    String applicant,
    Instant created,
    String state,
    boolean showcased,
    boolean mine,
    List<String> waitingFor,
    List<HistoryLine> history,
    List<Attachment> attachments,
    Optional<Grant> grant,
    Optional<Results> results) {

  record HistoryLine(Instant at, String kind, String by, String stage, String comment) {
    static HistoryLine of(ProjectEvent event) {
      String kind = event.kind().name().toLowerCase(Locale.ROOT);
      return new HistoryLine(event.at(), kind, event.by(), event.stage(), event.comment());
    }
  }

  /** A showcased project, for everyone else. It is made from the exhibit alone. */
  record Showcased(
      String id,
      String title,
      String summary,
      String field,
      List<String> team,
      LocalDate start,
      LocalDate end,
      String state,
      boolean showcased,
      boolean mine,
      List<String> waitingFor,
      List<Attachment> attachments,
      Results results) {

    static Showcased of(Exhibit exhibit) {
      return new Showcased(
          exhibit.id(),
          exhibit.title(),
          exhibit.summary(),
          exhibit.field(),
          exhibit.team(),
          exhibit.start(),
          exhibit.end(),
          ProjectState.FINISHED.label(),
          true,
          false,
          List.of(),
          exhibit.attachments(),
          new Results(exhibit.results(), true));
    }
  }

  static ProjectView of(Project project, String viewer, List<String> waitingFor) {
    Application application = project.application();
    return new ProjectView(
        project.id(),
        application.title(),
        application.summary(),
        application.field(),
        application.team(),
        application.mentor(),
        application.start(),
        application.end(),
        application.cluster(),
        application.wanted(),
        project.applicant(),
        project.created(),
        project.state().label(),
        project.exhibit().isPresent(),
        project.applicant().equals(viewer),
        waitingFor,
        project.history().stream().map(HistoryLine::of).toList(),
        project.attachments(),
        project.grant(),
        project.results());
  }
}
