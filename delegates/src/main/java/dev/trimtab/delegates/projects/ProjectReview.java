package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The answers of the mentor and the bodies, and what follows from them. */
public record ProjectReview(ProjectFile file, Reviewers reviewers) {

  /** From now on the body may read the project. */
  public void ask(String body) {
    file.change(project -> project.alsoAsking(Set.of(), Set.of(Reviewers.groupOf(body))));
  }

  public void answer(String stage, Caller caller, Options sent) {
    file.change(
        project -> {
          Optional<String> barred = reviewers.whyNot(project, stage, caller.name());
          if (barred.isPresent()) {
            throw Refusal.forbidden(barred.get());
          }
          if (project.state() != ProjectState.WITH_MENTOR
              && project.state() != ProjectState.IN_REVIEW) {
            throw Refusal.conflict(
                "This round is over: the project is " + project.state().label() + ".");
          }
          Kind verdict = verdict(sent);
          String comment =
              verdict == Kind.ENDORSED ? sent.get("comment").orElse("") : sent.require("comment");
          return project
              .withEvent(
                  new ProjectEvent(file.wall().instant(), verdict, caller.name(), stage, comment))
              .withState(
                  switch (verdict) {
                    case REJECTED -> ProjectState.REJECTED;
                    case RETURNED -> ProjectState.RETURNED;
                    default -> ProjectState.IN_REVIEW;
                  });
        });
  }

  /** Runs once the round is over, and again before each new plan for the share. */
  public void conclude() {
    file.change(
        project -> {
          Project passed =
              project.state() == ProjectState.IN_REVIEW
                  ? project
                      .withState(ProjectState.APPROVED)
                      .withEvent(file.event(Kind.APPROVED, "", ""))
                  : project;
          return passed.state() == ProjectState.APPROVED
                  && passed.application().end().isBefore(file.today())
              ? returned(passed, "", "Its end date passed before its share was granted.")
              : passed;
        });
  }

  /** The plan for its share was rejected, or failed. */
  public void refuseShare(String approver, String reason) {
    file.change(project -> returned(project, approver, reason));
  }

  public void awaitResults() {
    file.change(project -> project.withState(ProjectState.AWAITING_RESULTS));
  }

  private Project returned(Project project, String by, String reason) {
    return project
        .withState(ProjectState.RETURNED)
        .withEvent(file.event(Kind.RETURNED, by, reason));
  }

  private static Kind verdict(Options sent) {
    sent.allowOnly(Set.of("decision", "comment"));
    sent.require("decision");
    return switch (sent.choice("decision", List.of("approve", "reject", "return")).orElseThrow()) {
      case "approve" -> Kind.ENDORSED;
      case "reject" -> Kind.REJECTED;
      default -> Kind.RETURNED;
    };
  }
}
