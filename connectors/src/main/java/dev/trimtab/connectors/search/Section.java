package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.Results;
import java.util.Locale;
import java.util.stream.Collectors;

/** The texts of a project that keywords are sought in, the weightiest first. */
enum Section {
  TITLE(10),
  FIELD(7),
  TEAM(7),
  SUMMARY(6),
  RESULTS(5),
  REVIEWS(4);

  private final int weight;
  private final String label = name().toLowerCase(Locale.ROOT);

  Section(int weight) {
    this.weight = weight;
  }

  int weight() {
    return weight;
  }

  /** Its name in a highlight, and the index's field for its stems. */
  String label() {
    return label;
  }

  /** Whether an exhibit holds it. */
  boolean isExhibited() {
    return this != REVIEWS;
  }

  /** The index's field for its words as they are spelt. */
  String spellings() {
    return isExhibited() ? "spellings" : "review-spellings";
  }

  String of(Project project) {
    return switch (this) {
      case TITLE -> project.application().title();
      case FIELD -> project.application().field();
      case TEAM -> String.join(", ", project.application().team());
      case SUMMARY -> project.application().summary();
      case RESULTS -> project.results().map(Results::text).orElse("");
      case REVIEWS ->
          project.history().stream()
              .filter(event -> isReview(event.kind()) && !event.comment().isBlank())
              .map(ProjectEvent::comment)
              .collect(Collectors.joining("\n"));
    };
  }

  private static boolean isReview(ProjectEvent.Kind kind) {
    return switch (kind) {
      case ENDORSED, RETURNED, REJECTED, APPROVED -> true;
      default -> false;
    };
  }
}
