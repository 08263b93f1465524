package dev.trimtab.algorithms.projects.statistics;

import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Some projects in figures. A state, field or month that has none has no row.
 *
 * @param byMonth by the month of the first submission, in UTC; a draft by that of its making
 */
public record ProjectStatistics(
    Row total, List<Row> byState, List<Row> byField, List<Row> byMonth) {
  private static final Share NOTHING = new Share(0, 0, 0);
  private static final double SECONDS_A_DAY = 86_400;

  /**
   * The figures of one group of projects.
   *
   * @param decided how many stand approved or rejected by their reviewers
   * @param medianDaysToDecision from the first submission, so time spent on rewriting counts
   */
  public record Row(
      String key,
      int projects,
      int decided,
      OptionalDouble medianDaysToDecision,
      Share granted,
      Share used) {}

  /** What one project adds to each of its rows. */
  private record Entry(
      ProjectState state,
      String field,
      YearMonth month,
      OptionalDouble days,
      Share granted,
      Share used) {}

  public static ProjectStatistics of(Collection<Project> projects) {
    List<Entry> entries = projects.stream().map(ProjectStatistics::entry).toList();
    return new ProjectStatistics(
        row("total", entries),
        rows(entries, Entry::state, ProjectState::label),
        rows(entries, Entry::field, field -> field),
        rows(entries, Entry::month, YearMonth::toString));
  }

  private static Entry entry(Project project) {
    Instant submitted =
        project.history().stream()
            .filter(event -> event.kind() == ProjectEvent.Kind.SUBMITTED)
            .map(ProjectEvent::at)
            .findFirst()
            .orElse(project.created());
    return new Entry(
        project.state(),
        project.application().field(),
        YearMonth.from(submitted.atOffset(ZoneOffset.UTC)),
        daysToDecision(submitted, project.history()),
        project.grant().map(Grant::granted).orElse(NOTHING),
        project.grant().map(Grant::used).orElse(NOTHING));
  }

  /** An approved project is undecided again once the plan for its share returns it. */
  private static OptionalDouble daysToDecision(Instant submitted, List<ProjectEvent> history) {
    OptionalDouble days = OptionalDouble.empty();
    for (ProjectEvent event : history) {
      days =
          switch (event.kind()) {
            case APPROVED, REJECTED ->
                OptionalDouble.of(
                    Duration.between(submitted, event.at()).toSeconds() / SECONDS_A_DAY);
            case RETURNED -> OptionalDouble.empty();
            default -> days;
          };
    }
    return days;
  }

  private static <K extends Comparable<K>> List<Row> rows(
      List<Entry> entries, Function<Entry, K> key, Function<K, String> label) {
    Map<K, List<Entry>> groups =
        new TreeMap<>(entries.stream().collect(Collectors.groupingBy(key)));
    List<Row> rows = new ArrayList<>();
    groups.forEach((value, group) -> rows.add(row(label.apply(value), group)));
    return List.copyOf(rows);
  }

  private static Row row(String key, List<Entry> entries) {
    double[] days =
        entries.stream()
            .map(Entry::days)
            .filter(OptionalDouble::isPresent)
            .mapToDouble(OptionalDouble::orElseThrow)
            .sorted()
            .toArray();
    return new Row(
        key,
        entries.size(),
        days.length,
        days.length == 0
            ? OptionalDouble.empty()
            : OptionalDouble.of((days[(days.length - 1) / 2] + days[days.length / 2]) / 2),
        sum(entries, Entry::granted),
        sum(entries, Entry::used));
  }

  private static Share sum(List<Entry> entries, Function<Entry, Share> share) {
    return entries.stream().map(share).reduce(NOTHING, ProjectStatistics::plus);
  }

  private static Share plus(Share a, Share b) {
    return new Share(
        a.cores() + b.cores(), a.memoryGib() + b.memoryGib(), a.coreHours() + b.coreHours());
  }
}
