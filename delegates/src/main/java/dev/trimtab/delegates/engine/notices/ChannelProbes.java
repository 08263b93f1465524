package dev.trimtab.delegates.engine.notices;

import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.store.ChannelState;
import dev.trimtab.connectors.store.Outbox;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.settings.ChannelSettings;
import dev.trimtab.delegates.engine.settings.NoticeSettings;
import dev.trimtab.delegates.engine.settings.SmtpSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.notices.Undelivered;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.camunda.bpm.engine.IdentityService;
import org.springframework.beans.factory.ObjectProvider;

/** How each channel's last delivery went, and whether the mail server can be reached. */
final class ChannelProbes implements ProbeSource {
  private final Outbox outbox;
  private final NoticeSettings settings;
  private final ObjectProvider<IdentityService> identity;

  /** {@code trimtab check} has no engine, and so no groups to look at. */
  ChannelProbes(Stores stores, TrimtabSettings settings, ObjectProvider<IdentityService> identity) {
    this.identity = identity;
    this.outbox = stores.independent().outbox();
    this.settings = settings.notices();
  }

  @Override
  public List<Probe> probes() {
    return Stream.concat(
            settings.channels().entrySet().stream()
                .map(
                    channel ->
                        probe(
                            "channel " + channel.getKey(),
                            () ->
                                unknownGroup(channel.getValue())
                                    .orElseGet(() -> lastDelivery(channel.getKey())))),
            Stream.ofNullable(settings.smtp()).map(this::connection))
        .toList();
  }

  private Optional<Reading> unknownGroup(ChannelSettings channel) {
    return identity.stream()
        .flatMap(
            known ->
                channel.groups().stream()
                    .filter(group -> known.createGroupQuery().groupId(group).count() == 0))
        .findFirst()
        .map(
            group ->
                Reading.down(
                    "There is no group '"
                        + group
                        + "'. Create it, or correct the channel's groups."));
  }

  private Reading lastDelivery(String channel) {
    Optional<ChannelState> state = outbox.channel(channel);
    Optional<String> time = state.flatMap(ChannelState::triedAt).map(Wording::time);
    if (time.isEmpty()) {
      return Reading.up("Its settings are valid. It is tried with its first notice.");
    }
    return state
        .flatMap(ChannelState::problem)
        .map(problem -> Reading.down("The last notice failed at " + time.get() + ". " + problem))
        .orElseGet(() -> Reading.up("The last notice was sent at " + time.get() + "."));
  }

  private Probe connection(SmtpSettings smtp) {
    return probe("mail server", new MailServerLook(new MailServer(smtp, settings.timeout())));
  }

  private static Probe probe(String name, Callable<Reading> look) {
    return new Probe(Optional.empty(), name, look);
  }

  /** Pages and scrapes ask every few seconds, and mail servers lock out who logs in that often. */
  private static final class MailServerLook implements Callable<Reading> {
    private static final Duration GOOD_FOR = Duration.ofMinutes(5);

    private final MailServer server;
    private Reading last = Reading.down("It has not been tried.");
    private Instant again = Instant.MIN;

    MailServerLook(MailServer server) {
      this.server = server;
    }

    @Override
    public synchronized Reading call() {
      Instant now = Instant.now();
      if (now.isAfter(again)) {
        again = now.plus(GOOD_FOR);
        try {
          server.tryConnection();
          last = Reading.up("It took a connection at " + Wording.time(now) + ".");
        } catch (Undelivered failure) {
          last = Reading.down("Tried at " + Wording.time(now) + ". " + failure.problem());
        }
      }
      return last;
    }
  }
}
