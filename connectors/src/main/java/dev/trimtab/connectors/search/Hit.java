package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import java.util.List;

/**
 * A project that was found.
 *
 * @param isRead whether the viewer may read all of it; if not, show only its exhibit
 */
public record Hit(Project project, boolean isRead, List<Highlight> highlights) {}
