package dev.trimtab.delegates.loop.approval;

import dev.trimtab.connectors.store.Scope;
import dev.trimtab.connectors.store.StandingBounds;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Owners;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What someone asks a standing approval for, read from a run's variables.
 *
 * @param template what the template that it covers does
 */
public record StandingRequest(
    Scope scope,
    Optional<String> namespace,
    StandingBounds bounds,
    boolean boundsSteps,
    Optional<String> template) {
  public static final String PROCESS = "request-standing-approval";

  private static final Set<String> NAMES =
      Set.of(
          "kind",
          "cluster",
          "namespace",
          "selector",
          "template",
          "maxShrink",
          "maxGrowth",
          "maxPerHour",
          "days");
  private static final int DEFAULT_PER_HOUR = 100;
  private static final int DEFAULT_DAYS = 30;
  private static final int MOST_DAYS = 366;
  private static final int LARGEST_NUMBER = 1_000_000;

  /** Step sizes that are not given are the general limits'. */
  public static StandingRequest of(Loop loop, Options options) {
    options.allowOnly(NAMES);
    PlanKind<?, ?> kind = loop.kind(options.require("kind"));
    if (!kind.fileNames().isEmpty()) {
      throw Refusal.invalid(
          "No standing approval covers %s: someone has to read each file.".formatted(kind.name()));
    }
    String cluster = options.require("cluster");
    loop.cluster(cluster);
    kind.checkCluster(cluster);
    refuseWhatCannotBind(kind, options);
    Brief<?, ?> brief = kind.standingBrief(cluster, options);
    int days = options.number("days", 1, MOST_DAYS).orElse(DEFAULT_DAYS);
    return new StandingRequest(
        new Scope(kind.name(), cluster, brief.selection()),
        brief.namespace(),
        new StandingBounds(
            options
                .number("maxShrink", 0, 100)
                .map(StandingRequest::share)
                .orElse(loop.limits().maxShrink()),
            options
                .number("maxGrowth", 0, LARGEST_NUMBER)
                .map(StandingRequest::share)
                .orElse(loop.limits().maxGrowth()),
            options.number("maxPerHour", 1, LARGEST_NUMBER).orElse(DEFAULT_PER_HOUR),
            loop.now().plus(Duration.ofDays(days)).truncatedTo(ChronoUnit.MINUTES)),
        kind.hasStepSizes(),
        kind.templates(cluster).stream()
            .filter(one -> one.value().equalsIgnoreCase(options.get("template").orElse("")))
            .map(Choice::label)
            .findFirst());
  }

  public String terms(Owners owners) {
    boolean othersOwnSome = namespace.isEmpty() && !owners.in(scope.cluster()).isEmpty();
    String steps =
        ", each at most %d%% down or %d%% up"
            .formatted(Math.round(100 * bounds.maxShrink()), Math.round(100 * bounds.maxGrowth()));
    return "Let %s change %s in %s without asking: up to %d changes an hour%s, until %s.%s%s"
        .formatted(
            scope.kind(),
            scope.selection().isEmpty() ? "anything" : scope.selection(),
            scope.cluster(),
            bounds.maxPerHour(),
            boundsSteps ? steps : "",
            bounds.endsAt(),
            othersOwnSome ? " It does not cover the namespaces that have owners." : "",
            template.map(" The template is %.2000s"::formatted).orElse(""));
  }

  /** A bound that the kind passed over would leave the approval wider than was asked. */
  private static void refuseWhatCannotBind(PlanKind<?, ?> kind, Options options) {
    Stream.concat(
            Stream.of("namespace", "selector", "template")
                .filter(name -> !kind.standingOptionNames().contains(name)),
            Stream.of("maxShrink", "maxGrowth").filter(name -> !kind.hasStepSizes()))
        .filter(name -> options.get(name).isPresent())
        .findFirst()
        .ifPresent(
            name -> {
              throw Refusal.invalid(
                  "The variable '%s' means nothing to %s. Leave it out."
                      .formatted(name, kind.name()));
            });
  }

  private static double share(int percent) {
    return percent / 100.0;
  }
}
