package dev.trimtab.delegates.engine.settings;

import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.upkeep.Schedule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.scheduling.support.CronExpression;

/**
 * One entry under {@code trimtab.schedules}.
 *
 * @param cron minute, hour, day of month, month and day of week
 */
public record ScheduleSettings(
    String process,
    String cron,
    @DefaultValue("UTC") ZoneId zone,
    @DefaultValue Map<String, String> variables) {
  public ScheduleSettings {
    Objects.requireNonNull(process, "A schedule needs a process, such as right-size-containers");
    if (!CronExpression.isValidExpression(withSeconds(cron))
        || CronExpression.parse(withSeconds(cron)).next(Instant.EPOCH.atZone(zone)) == null) {
      throw new IllegalArgumentException(
          "cron must have five fields that some time matches, such as \"0 6 * * MON-FRI\", got "
              + cron);
    }
  }

  public Schedule toSchedule(String name) {
    CronExpression times = CronExpression.parse(withSeconds(cron));
    return new Schedule(
        name,
        process,
        new Options(variables),
        cron + " " + zone,
        after -> Objects.requireNonNull(times.next(after.atZone(zone))).toInstant());
  }

  private static String withSeconds(String cron) {
    return "0 " + cron;
  }
}
