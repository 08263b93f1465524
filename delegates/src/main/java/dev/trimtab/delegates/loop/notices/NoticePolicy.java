package dev.trimtab.delegates.loop.notices;

import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Who is told, and how often.
 *
 * @param remindBefore how long before a plan expires its approvers are reminded
 * @param quiet the least time between two like notices of a routine run
 * @param attempts how often a notice is tried
 */
public record NoticePolicy(
    List<Audience> audiences, Duration remindBefore, Duration quiet, int attempts) {

  /** The start variable that names a webhook. */
  public static final String NOTIFY = "notify";

  public List<String> webhooks() {
    return audiences.stream()
        .filter(audience -> audience.medium() == Audience.Medium.WEBHOOK)
        .map(Audience::channel)
        .sorted()
        .toList();
  }

  /** The variables that are the process's own. */
  public static Options withoutWebhook(Options variables) {
    return variables.without(NOTIFY);
  }

  /** The webhook that a run names. A wrong name is not quoted, as it may be a secret URL. */
  public Optional<String> webhookIn(Options variables) {
    Optional<String> name = variables.get(NOTIFY);
    if (name.isPresent() && !webhooks().contains(name.get())) {
      throw Refusal.invalid(
          "The variable '%s' must be the name of a webhook. The settings have %s under %s."
              .formatted(
                  NOTIFY, webhooks().isEmpty() ? "none" : webhooks(), "trimtab.notices.channels"));
    }
    return name;
  }
}
