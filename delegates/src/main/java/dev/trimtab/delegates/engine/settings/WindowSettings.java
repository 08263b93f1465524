package dev.trimtab.delegates.engine.settings;

import dev.trimtab.delegates.loop.ChangeWindow;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** One entry under a cluster's {@code windows}. No days means every day. */
public record WindowSettings(
    @DefaultValue Set<DayOfWeek> days, String from, String to, @DefaultValue("UTC") ZoneId zone) {
  public WindowSettings {
    time("from", from);
    time("to", to);
  }

  ChangeWindow toChangeWindow() {
    return new ChangeWindow(
        days.isEmpty() ? EnumSet.allOf(DayOfWeek.class) : days,
        time("from", from),
        time("to", to),
        zone);
  }

  /** YAML reads an unquoted 22:00 as the number 1320. */
  private static LocalTime time(String setting, @Nullable String text) {
    if (text == null || !text.matches("([01][0-9]|2[0-3]):[0-5][0-9]")) {
      throw new IllegalArgumentException(
          setting + " must be a time in quotes, such as \"22:00\", got " + text);
    }
    return LocalTime.parse(text);
  }
}
