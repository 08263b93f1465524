package dev.trimtab.delegates.engine.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Exhibit;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.algorithms.projects.statistics.ProjectStatistics;
import dev.trimtab.connectors.search.Conditions;
import dev.trimtab.connectors.search.Highlight;
import dev.trimtab.connectors.search.Hit;
import dev.trimtab.connectors.search.ProjectIndex;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists of projects, the showcase and statistics, each of what the caller may see. */
@RestController
@Tag(name = "Projects")
final class ProjectSearchApi {
  private static final int LONGEST_QUERY = 200;

  /** The optional parts are for the project's readers. */
  @JsonInclude(JsonInclude.Include.NON_ABSENT)
  record FoundProject(
      String id,
      String title,
      String summary,
      String field,
      List<String> team,
      LocalDate start,
      LocalDate end,
      String state,
      boolean showcased,
      Optional<String> applicant,
      Optional<String> mentor,
      Optional<Instant> created,
      List<Highlight> highlights) {

    static FoundProject of(Hit hit) {
      Application application = hit.project().application();
      Optional<Project> read = hit.isRead() ? Optional.of(hit.project()) : Optional.empty();
      return new FoundProject(
          hit.project().id(),
          application.title(),
          application.summary(),
          application.field(),
          application.team(),
          application.start(),
          application.end(),
          read.map(Project::state).orElse(ProjectState.FINISHED).label(),
          hit.project().exhibit().isPresent(),
          read.map(Project::applicant),
          read.map(project -> project.application().mentor()),
          read.map(Project::created),
          hit.highlights());
    }
  }

  record FoundExhibit(@JsonUnwrapped Exhibit exhibit, List<Highlight> highlights) {}

  private final ProjectIndex index;
  private final Callers callers;

  ProjectSearchApi(ProjectIndex index, Callers callers) {
    this.index = index;
    this.callers = callers;
  }

  @Operation(
      summary = "Projects that you may read, and the showcase: the best match or newest first")
  @GetMapping("/api/projects")
  List<FoundProject> searchProjects(
      @RequestParam(defaultValue = "") String q,
      @RequestParam(defaultValue = "") String state,
      @RequestParam(defaultValue = "") String field,
      @RequestParam(defaultValue = "") String mentor,
      @RequestParam(defaultValue = "") String from,
      @RequestParam(defaultValue = "") String to,
      @RequestParam(defaultValue = "false") String mine,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    Viewer viewer = callers.require().viewer();
    Conditions open = conditions(field, from, to);
    Conditions conditions =
        new Conditions(
            given(state).map(ProjectSearchApi::state),
            open.field(),
            given(mentor),
            open.from(),
            open.to(),
            isMine(mine));
    return index.search(viewer, query(q), conditions, Paging.page(limit, offset)).stream()
        .map(FoundProject::of)
        .toList();
  }

  @Operation(summary = "The results that their owners have published")
  @GetMapping("/api/projects/showcase")
  List<FoundExhibit> showcase(
      @RequestParam(defaultValue = "") String q,
      @RequestParam(defaultValue = "") String field,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.require();
    return index.showcase(query(q), given(field), Paging.page(limit, offset)).stream()
        .map(hit -> new FoundExhibit(hit.project().exhibit().orElseThrow(), hit.highlights()))
        .toList();
  }

  @Operation(summary = "The projects that you may read, by state, field and month")
  @GetMapping("/api/projects/statistics")
  ProjectStatistics projectStatistics(
      @RequestParam(defaultValue = "") String field,
      @RequestParam(defaultValue = "") String from,
      @RequestParam(defaultValue = "") String to) {
    return ProjectStatistics.of(
        index.readBy(callers.require().viewer(), conditions(field, from, to)));
  }

  private static String query(String q) {
    int length = q.codePointCount(0, q.length());
    if (length > LONGEST_QUERY) {
      throw Refusal.invalid(
          "A search may have %d characters, and this has %d. Use fewer words."
              .formatted(LONGEST_QUERY, length));
    }
    return q;
  }

  private static Conditions conditions(String field, String from, String to) {
    Optional<LocalDate> first = given(from).map(text -> date("from", text));
    Optional<LocalDate> last = given(to).map(text -> date("to", text));
    if (first.isPresent() && last.isPresent() && first.get().isAfter(last.get())) {
      throw Refusal.invalid("from (%s) is after to (%s).".formatted(first.get(), last.get()));
    }
    return Conditions.of(given(field), first, last);
  }

  private static LocalDate date(String name, String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw Refusal.invalid(
          "%s must be a date such as 2027-03-31, got '%s'.".formatted(name, text));
    }
  }

  private static ProjectState state(String label) {
    for (ProjectState state : ProjectState.values()) {
      if (state.label().equals(label)) {
        return state;
      }
    }
    String known =
        Stream.of(ProjectState.values()).map(ProjectState::label).collect(Collectors.joining(", "));
    throw Refusal.invalid("There is no state '%s'. Use one of: %s.".formatted(label, known));
  }

  private static boolean isMine(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw Refusal.invalid("mine must be true or false, got '%s'.".formatted(text));
    }
    return text.equals("true");
  }

  /** A form sends its empty boxes too. */
  private static Optional<String> given(String text) {
    return Optional.of(text.strip()).filter(value -> !value.isEmpty());
  }
}
