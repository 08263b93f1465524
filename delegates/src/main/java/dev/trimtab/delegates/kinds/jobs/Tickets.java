package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.JobOrder;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Between a run's variables, a stored ticket, and the cluster's templates. */
record Tickets(BatchSite site) {
  static final String TYPE = "type";
  static final String METHOD = "method";
  static final Set<String> NAMES =
      Set.of(TYPE, "size", "parameters", "urgency", "deadline", METHOD);

  private static final Pattern NUMBER = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Duration FURTHEST_DEADLINE = Duration.ofDays(366);

  /** What a standing approval of the type covers. */
  static String selection(String type) {
    return "template=" + type;
  }

  static DispatchMethod method(Options options) {
    return options.choice(METHOD, List.of(DispatchMethod.values())).orElse(DispatchMethod.DEFAULT);
  }

  /**
   * @throws Refusal if the variables make no sense, or the template does not allow them
   */
  JobTicket read(String id, String requester, Options options) {
    JobTemplate template = template(options, TYPE);
    JobOrder order =
        fill(
            template,
            number("size", options.require("size")),
            options.get("parameters").map(ParameterText::parse).orElse(Map.of()),
            options.get("urgency").map(text -> number("urgency", text)).orElse(0.0));
    Instant now = site.clock().instant();
    return new JobTicket(
        id,
        site.name(),
        requester,
        template.name(),
        order.size(),
        order.parameters(),
        order.urgency(),
        options.get("deadline").map(text -> deadline(text, now)),
        method(options).label(),
        template.processors(),
        template.timeLimit().toSeconds(),
        template.mebibytes(),
        template.deferrable(),
        template.scaling(),
        now);
  }

  /** The one that a variable names. */
  JobTemplate template(Options options, String variable) {
    return template(options.require(variable));
  }

  /**
   * The job as it would be submitted now, to no node in particular.
   *
   * @throws Refusal if the settings have changed, and no longer allow it
   */
  Submission submission(JobTicket ticket, int processors) {
    return submission(ticket, processors, Optional.empty());
  }

  Submission submission(JobTicket ticket, int processors, Optional<String> node) {
    JobTemplate template = template(ticket.type());
    JobOrder order = fill(template, ticket.size(), ticket.parameters(), ticket.urgency());
    int count = processors == ticket.askedProcessors() ? template.processors() : processors;
    return refusing(() -> order.toSubmission(ticket.id(), count, node));
  }

  private JobTemplate template(String name) {
    JobTemplate template = site.templates().get(name);
    if (template == null) {
      throw Refusal.invalid(
          "The cluster %s has no type of job '%s'. Use one of %s."
              .formatted(site.name(), name, new TreeSet<>(site.templates().keySet())));
    }
    return template;
  }

  private static JobOrder fill(
      JobTemplate template, double size, Map<String, String> parameters, double urgency) {
    return refusing(() -> new JobOrder(template, size, parameters, urgency));
  }

  private static <T> T refusing(Supplier<T> check) {
    try {
      return check.get();
    } catch (BadInputException e) {
      throw Refusal.invalid(String.valueOf(e.getMessage()));
    }
  }

  private static double number(String name, String text) {
    if (!NUMBER.matcher(text).matches()) {
      throw Refusal.invalid(
          "The variable '%s' is '%s', but must be a number, such as 100 or 2.5."
              .formatted(name, text));
    }
    return Double.parseDouble(text);
  }

  private static Instant deadline(String text, Instant now) {
    Instant deadline;
    try {
      deadline =
          text.contains(":")
              ? OffsetDateTime.parse(text).toInstant()
              : now.plus(Duration.parse(text.startsWith("P") ? text : "PT" + text));
    } catch (DateTimeException | ArithmeticException e) {
      throw Refusal.invalid(
          ("The variable 'deadline' is '%s', but must be a time with its zone, such as"
                  + " 2030-01-31T18:00:00Z, or a time from now, such as 90m or 36h.")
              .formatted(text));
    }
    if (!deadline.isAfter(now) || deadline.isAfter(now.plus(FURTHEST_DEADLINE))) {
      throw Refusal.invalid(
          "The deadline %s must lie within the next year. The cluster's time is %s."
              .formatted(deadline, now.truncatedTo(ChronoUnit.SECONDS)));
    }
    return deadline;
  }
}
