package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import java.util.List;

/** Keeps a project's record of its share. Each call may come twice, or after a cancellation. */
public record ProjectGrant(ProjectFile file) {
  private static final Share NOTHING = new Share(0, 0, 0);

  public void granted(String namespace, Share share) {
    file.change(
        project -> {
          Share used = project.grant().map(Grant::used).orElse(NOTHING);
          Project granted = project.withGrant(new Grant(namespace, share, used));
          if (project.state() == ProjectState.APPROVED) {
            granted = granted.withState(ProjectState.ACTIVE);
          }
          return holdsQuota(project)
              ? granted
              : granted.withEvent(file.event(Kind.GRANTED, "", ""));
        });
  }

  public void withdrawn() {
    file.change(
        project ->
            holdsQuota(project) ? project.withEvent(file.event(Kind.WITHDRAWN, "", "")) : project);
  }

  public void used(Share used) {
    file.change(
        project ->
            project
                .grant()
                .map(old -> project.withGrant(new Grant(old.namespace(), old.granted(), used)))
                .orElse(project));
  }

  public static boolean holdsQuota(Project project) {
    List<Kind> kinds = project.history().stream().map(ProjectEvent::kind).toList();
    return kinds.lastIndexOf(Kind.GRANTED) > kinds.lastIndexOf(Kind.WITHDRAWN);
  }
}
