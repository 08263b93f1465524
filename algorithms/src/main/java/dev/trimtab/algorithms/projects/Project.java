package dev.trimtab.algorithms.projects;

import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An application and all that came of it.
 *
 * @param history the oldest first
 * @param askedMentors everyone to whom it was submitted
 * @param askedGroups every group that was asked to review it
 */
public record Project(
    String id,
    String applicant,
    Instant created,
    ProjectState state,
    Application application,
    List<ProjectEvent> history,
    List<Attachment> attachments,
    Set<String> askedMentors,
    Set<String> askedGroups,
    Optional<Grant> grant,
    Optional<Results> results) {

  /** The keys of those who may read all of it. A draft is its applicant's alone. */
  public Set<String> readers() {
    Set<String> keys = new HashSet<>(Set.of(Viewer.user(applicant)));
    askedMentors.forEach(mentor -> keys.add(Viewer.user(mentor)));
    askedGroups.forEach(group -> keys.add(Viewer.group(group)));
    if (!askedMentors.isEmpty()) {
      keys.add(Viewer.OVERSEERS);
    }
    return keys;
  }

  public boolean isReadBy(Viewer viewer) {
    return !Collections.disjoint(readers(), viewer.keys());
  }

  /** All that other people get to see, if its owner has published the results. */
  public Optional<Exhibit> exhibit() {
    return results
        .filter(Results::published)
        .map(
            published ->
                new Exhibit(
                    id,
                    application.title(),
                    application.summary(),
                    application.field(),
                    application.team(),
                    application.start(),
                    application.end(),
                    published.text(),
                    attachments.stream().filter(Attachment::isResult).toList()));
  }
}
