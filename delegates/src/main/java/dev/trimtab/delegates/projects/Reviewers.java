package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Who may answer for a stage of the review: {@code mentor}, or a body such as {@code college}.
 *
 * @param members gives the logins in a group
 */
public record Reviewers(Function<String, Set<String>> members) {
  public static final String MENTOR = "mentor";

  public static String groupOf(String stage) {
    return stage.equals(MENTOR) ? ProjectGroup.MENTORS.id() : stage + "-reviewers";
  }

  /** What keeps a stage from ever being answered, and the remedy. */
  public Optional<String> whyNobody(Project project, String stage) {
    if (members.apply(groupOf(stage)).stream()
        .anyMatch(login -> conflict(project, stage, login).isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        stage.equals(MENTOR)
            ? "The mentor '%s' is no longer in the group 'mentors'. An admin must add them again, or the project be cancelled."
                .formatted(project.application().mentor())
            : "Nobody in the group '%s' may review this project. An admin must add a member who has no part in it and has not answered for another body."
                .formatted(groupOf(stage)));
  }

  Optional<String> whyNot(Project project, String stage, String login) {
    return members.apply(groupOf(stage)).contains(login)
        ? conflict(project, stage, login)
        : Optional.of("'%s' is not in the group '%s'.".formatted(login, groupOf(stage)));
  }

  private static Optional<String> conflict(Project project, String stage, String login) {
    Optional<String> own = project.application().conflict(project.applicant(), login);
    if (own.isPresent()) {
      return own;
    }
    boolean isMentor = login.equals(project.application().mentor());
    if (stage.equals(MENTOR)) {
      return isMentor ? Optional.empty() : Optional.of("Only the project's mentor may answer.");
    }
    if (isMentor) {
      return Optional.of("The project's mentor does not also review it for a body.");
    }
    return round(project).stream()
        .filter(event -> event.kind() == Kind.ENDORSED && event.by().equals(login))
        .findFirst()
        .map(event -> "'%s' has answered for %s in this round.".formatted(login, event.stage()));
  }

  /** The history since the last submission. */
  private static List<ProjectEvent> round(Project project) {
    List<ProjectEvent> history = project.history();
    int submitted = history.stream().map(ProjectEvent::kind).toList().lastIndexOf(Kind.SUBMITTED);
    return history.subList(submitted + 1, history.size());
  }
}
