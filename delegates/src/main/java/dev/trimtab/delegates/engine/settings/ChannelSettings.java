package dev.trimtab.delegates.engine.settings;

import dev.trimtab.connectors.store.Notice;
import dev.trimtab.delegates.loop.notices.Audience;
import dev.trimtab.delegates.loop.notices.Audience.Medium;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One entry under {@code trimtab.notices.channels}.
 *
 * @param webhook a secret
 * @param mailApprovers whether a question also goes to the members of the group that is asked
 */
public record ChannelSettings(
    @Nullable String webhook,
    @DefaultValue List<String> mail,
    boolean mailApprovers,
    @DefaultValue Set<String> events,
    @DefaultValue Set<String> clusters,
    @DefaultValue Set<String> groups) {

  public ChannelSettings {
    if ((webhook != null) == (mailApprovers || !mail.isEmpty())) {
      throw new IllegalArgumentException(
          "A channel needs either a webhook, or mail or mail-approvers");
    }
    if (webhook != null) {
      webhook = WebAddresses.checked("webhook", webhook).toASCIIString();
    }
    mail.forEach(address -> MailAddresses.check("mail", address));
    for (String name : events) {
      Notice.Event event = event(name);
      if (webhook == null && event == Notice.Event.RUN_ENDED) {
        throw new IllegalArgumentException("Only a webhook can hear of " + event);
      }
      if (webhook == null && mail.isEmpty() && !event.asks()) {
        throw new IllegalArgumentException(event + " asks no group, so it needs addresses in mail");
      }
    }
  }

  Audience toAudience(String name) {
    Medium byMail = mail.isEmpty() ? Medium.MAIL_TO_APPROVERS : Medium.MAIL;
    return new Audience(
        name,
        webhook == null ? byMail : Medium.WEBHOOK,
        events.stream().map(ChannelSettings::event).collect(Collectors.toSet()),
        clusters,
        groups);
  }

  @Override
  public String toString() {
    return webhook == null ? "mail" : "webhook";
  }

  private static Notice.Event event(String name) {
    return Arrays.stream(Notice.Event.values())
        .filter(event -> event.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "events has '%s', but takes %s"
                        .formatted(name, Arrays.toString(Notice.Event.values()))));
  }
}
