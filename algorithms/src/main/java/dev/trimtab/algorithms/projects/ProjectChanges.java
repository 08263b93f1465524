package dev.trimtab.algorithms.projects;

import java.util.List;

/**
 * What has changed in the stored projects since some revision.
 *
 * @param revision ask from here next time; it is unchanged once nothing is left
 */
public record ProjectChanges(long revision, List<Project> changed, List<String> deletedIds) {
  /** Gives changes in batches. Revision 0 is before the first project. */
  public interface Source {
    ProjectChanges since(long revision);
  }
}
