package dev.trimtab.delegates.loop;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Opens on each of the days at {@code from}. If {@code to} is not later, it closes the next day.
 */
public record ChangeWindow(Set<DayOfWeek> days, LocalTime from, LocalTime to, ZoneId zone) {
  public boolean contains(Instant time) {
    ZonedDateTime local = time.atZone(zone);
    boolean opened = days.contains(local.getDayOfWeek()) && !local.toLocalTime().isBefore(from);
    boolean beforeClosing = local.toLocalTime().isBefore(to);
    return from.isBefore(to)
        ? opened && beforeClosing
        : opened || (days.contains(local.getDayOfWeek().minus(1)) && beforeClosing);
  }

  /** Its closing time on each day from a week before a time to the day after, open or not. */
  Stream<Instant> closingsAround(Instant time) {
    LocalDate day = time.atZone(zone).toLocalDate();
    return day.minusDays(7)
        .datesUntil(day.plusDays(2))
        .map(date -> ZonedDateTime.of(date, to, zone).toInstant());
  }
}
