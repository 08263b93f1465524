package dev.trimtab.delegates.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeWindowTest {
  /** 24 October 2026 is a Saturday, and Berlin's clocks go back in the night after it. */
  @ParameterizedTest
  @CsvSource({
    "22:00, 04:00, 2026-10-24T19:59:59Z, false",
    "22:00, 04:00, 2026-10-24T20:00:00Z, true",
    "22:00, 04:00, 2026-10-25T02:59:59Z, true",
    "22:00, 04:00, 2026-10-25T03:00:00Z, false",
    "22:00, 04:00, 2026-10-24T01:00:00Z, false",
    "22:00, 04:00, 2026-10-25T21:30:00Z, false",
    "09:00, 17:00, 2026-10-24T07:00:00Z, true",
    "09:00, 17:00, 2026-10-24T15:00:00Z, false",
    "00:00, 00:00, 2026-10-24T21:59:59Z, true",
    "00:00, 00:00, 2026-10-24T22:00:00Z, false"
  })
  void aSaturdayWindowFollowsLocalTime(LocalTime from, LocalTime to, Instant time, boolean open) {
    ChangeWindow window =
        new ChangeWindow(Set.of(DayOfWeek.SATURDAY), from, to, ZoneId.of("Europe/Berlin"));

    assertThat(window.contains(time)).isEqualTo(open);
  }
}
