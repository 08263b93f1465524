package dev.trimtab.algorithms.projects;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  public static Project draft(String id, String applicant, Instant now, Application application) {
    return new Project(
        id,
        applicant,
        now,
        ProjectState.DRAFT,
        application,
        List.of(),
        List.of(),
        Set.of(),
        Set.of(),
        Optional.empty(),
        Optional.empty());
  }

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

  public Project withState(ProjectState next) {
    return new Project(
        id,
        applicant,
        created,
        next,
        application,
        history,
        attachments,
        askedMentors,
        askedGroups,
        grant,
        results);
  }

  public Project withApplication(Application next) {
    return new Project(
        id,
        applicant,
        created,
        state,
        next,
        history,
        attachments,
        askedMentors,
        askedGroups,
        grant,
        results);
  }

  public Project withEvent(ProjectEvent event) {
    return new Project(
        id,
        applicant,
        created,
        state,
        application,
        Stream.concat(history.stream(), Stream.of(event)).toList(),
        attachments,
        askedMentors,
        askedGroups,
        grant,
        results);
  }

  public Project withAttachments(List<Attachment> next) {
    return new Project(
        id,
        applicant,
        created,
        state,
        application,
        history,
        next,
        askedMentors,
        askedGroups,
        grant,
        results);
  }

  public Project alsoAsking(Set<String> mentors, Set<String> groups) {
    return new Project(
        id,
        applicant,
        created,
        state,
        application,
        history,
        attachments,
        union(askedMentors, mentors),
        union(askedGroups, groups),
        grant,
        results);
  }

  public Project withGrant(Grant next) {
    return new Project(
        id,
        applicant,
        created,
        state,
        application,
        history,
        attachments,
        askedMentors,
        askedGroups,
        Optional.of(next),
        results);
  }

  public Project withResults(Results next) {
    return new Project(
        id,
        applicant,
        created,
        state,
        application,
        history,
        attachments,
        askedMentors,
        askedGroups,
        grant,
        Optional.of(next));
  }

  private static Set<String> union(Set<String> some, Set<String> others) {
    return Stream.concat(some.stream(), others.stream()).collect(toUnmodifiableSet());
  }
}
