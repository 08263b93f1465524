package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads what an applicant sent. A draft may have gaps, but no nonsense. */
final class ApplicationForm {
  static final String DECISION = "decision";

  private static final Set<String> NAMES =
      Set.of(
          DECISION,
          "title",
          "summary",
          "field",
          "team",
          "mentor",
          "start",
          "end",
          "cluster",
          "cores",
          "memoryGib",
          "coreHours");
  private static final int LONGEST_TITLE = 200;
  private static final int LONGEST_NAME = 100;
  private static final int LARGEST_TEAM = 50;
  private static final int MOST_YEARS = 10;
  private static final long MOST_AT_ONCE = 1_000_000;
  private static final long MOST_CORE_HOURS = 1_000_000_000;
  private static final Pattern COMMA = Pattern.compile("[,，、]");

  private final Options sent;

  ApplicationForm(Options sent) {
    sent.allowOnly(NAMES);
    this.sent = sent;
  }

  static Application blank(LocalDate today) {
    return new Application("", "", "", List.of(), "", today, today, "", new Share(0, 0, 0));
  }

  /** What was not sent stays as it was. */
  Application over(Application old) {
    Application next =
        new Application(
            line("title", LONGEST_TITLE, old.title()),
            text("summary").orElse(old.summary()),
            line("field", LONGEST_NAME, old.field()),
            text("team").map(ApplicationForm::team).orElse(old.team()),
            line("mentor", LONGEST_NAME, old.mentor()),
            date("start", old.start()),
            date("end", old.end()),
            line("cluster", LONGEST_NAME, old.cluster()),
            new Share(
                amount("cores", MOST_AT_ONCE, old.wanted().cores()),
                amount("memoryGib", MOST_AT_ONCE, old.wanted().memoryGib()),
                amount("coreHours", MOST_CORE_HOURS, old.wanted().coreHours())));
    require("title", !next.title().isEmpty());
    return next;
  }

  static void checkComplete(Application application, LocalDate today) {
    require("summary", !application.summary().isEmpty());
    require("field", !application.field().isEmpty());
    require("mentor", !application.mentor().isEmpty());
    require("cluster", !application.cluster().isEmpty());
    requireSome("cores", application.wanted().cores());
    requireSome("memoryGib", application.wanted().memoryGib());
    requireSome("coreHours", application.wanted().coreHours());
    LocalDate end = application.end();
    if (end.isBefore(application.start())) {
      throw Refusal.invalid(
          "The end, %s, is before the start, %s.".formatted(end, application.start()));
    }
    if (application.start().isBefore(today.minusYears(MOST_YEARS))) {
      throw Refusal.invalid(
          "The start is %s, more than %d years ago.".formatted(application.start(), MOST_YEARS));
    }
    if (end.isBefore(today) || end.isAfter(today.plusYears(MOST_YEARS))) {
      throw Refusal.invalid(
          "The end is %s, but must be from today to %d years on.".formatted(end, MOST_YEARS));
    }
  }

  private static void require(String name, boolean given) {
    if (!given) {
      throw Refusal.invalid("The variable '" + name + "' is required.");
    }
  }

  private static void requireSome(String name, double amount) {
    if (amount <= 0) {
      throw Refusal.invalid("The variable '" + name + "' must be above 0.");
    }
  }

  /** Unlike elsewhere, a blank is given: it clears the field. */
  private Optional<String> text(String name) {
    return Optional.ofNullable(sent.values().get(name)).map(String::strip);
  }

  private String line(String name, int longest, String old) {
    return text(name)
        .map(text -> oneLine("The variable '" + name + "'", text, longest))
        .orElse(old);
  }

  private static String oneLine(String what, String text, int longest) {
    return Options.checked(what, text.strip().replaceAll("\\s+", " "), longest);
  }

  private static List<String> team(String names) {
    List<String> team =
        COMMA
            .splitAsStream(names)
            .map(name -> oneLine("Each name in 'team'", name, LONGEST_NAME))
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    if (team.size() > LARGEST_TEAM) {
      throw Refusal.invalid("The variable 'team' may have at most " + LARGEST_TEAM + " names.");
    }
    return team;
  }

  private LocalDate date(String name, LocalDate old) {
    String given = sent.get(name).orElse(old.toString());
    try {
      if (given.matches("[0-9]{4}-.*")) {
        return LocalDate.parse(given);
      }
    } catch (DateTimeParseException noDate) {
      // Refused below, with the years that have a sign.
    }
    throw Refusal.invalid(
        "The variable '%s' is '%s', but must be a date such as 2027-03-31.".formatted(name, given));
  }

  private double amount(String name, long most, double old) {
    return text(name).map(given -> given.isEmpty() ? 0 : amount(name, most, given)).orElse(old);
  }

  /** A variable of the type Double prints ten million as 1.0E7. */
  private static double amount(String name, long most, String given) {
    double amount = given.matches("[0-9]+(\\.[0-9]+)?(E[0-9]+)?") ? Double.parseDouble(given) : -1;
    if (amount != 0 && (amount < 0.001 || amount > most)) {
      throw Refusal.invalid(
          "The variable '%s' is '%s', but must be a number from 0.001 to %d."
              .formatted(name, given, most));
    }
    return amount;
  }
}
