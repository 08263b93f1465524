package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;

/** One stored project, and the ways to change it. */
public record ProjectFile(Store store, InstantSource wall, String id) {
  public static final String PROCESS = "review-project";

  public ProjectFile(Loop loop, String id) {
    this(loop.store(), loop.wall(), id);
  }

  public static Refusal unknown() {
    return Refusal.unknown("There is no such project, or it is not yours to see.");
  }

  public Project read() {
    return store.projects().find(id).orElseThrow(ProjectFile::unknown);
  }

  /** A draft leaves nothing behind. A project that has ended stays as it is. */
  public void cancel(String by, String reason) {
    store.run(
        () ->
            store
                .projects()
                .change(id, project -> cancelled(project, by, reason))
                .filter(project -> project.state() == ProjectState.DRAFT)
                .ifPresent(draft -> store.projects().delete(id)));
  }

  /** No other change comes between the checks that a change makes and its commit. */
  Project change(UnaryOperator<Project> change) {
    return store.write(() -> store.projects().change(id, change).orElseThrow(ProjectFile::unknown));
  }

  ProjectEvent event(Kind kind, String by, String comment) {
    return new ProjectEvent(wall.instant(), kind, by, "", comment);
  }

  LocalDate today() {
    return LocalDate.ofInstant(wall.instant(), ZoneOffset.UTC);
  }

  private Project cancelled(Project project, String by, String reason) {
    return switch (project.state()) {
      case DRAFT, REJECTED, FINISHED, CANCELLED -> project;
      default ->
          project.withState(ProjectState.CANCELLED).withEvent(event(Kind.CANCELLED, by, reason));
    };
  }
}
