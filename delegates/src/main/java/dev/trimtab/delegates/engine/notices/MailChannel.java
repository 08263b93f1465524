package dev.trimtab.delegates.engine.notices;

import dev.trimtab.delegates.engine.settings.ChannelSettings;
import dev.trimtab.delegates.engine.settings.MailAddresses;
import dev.trimtab.delegates.loop.notices.Channel;
import dev.trimtab.delegates.loop.notices.Message;
import dev.trimtab.delegates.loop.notices.Undelivered;
import jakarta.mail.internet.InternetAddress;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.identity.User;

/** Mail to fixed addresses, and to those who are asked. */
record MailChannel(MailServer server, ChannelSettings settings, IdentityService identity)
    implements Channel {

  @Override
  public void send(Message message) throws Undelivered {
    Stream<String> members =
        message.asked().filter(group -> settings.mailApprovers()).stream()
            .map(
                group ->
                    message
                        .person()
                        .map(identity.createUserQuery()::userId)
                        .orElseGet(() -> identity.createUserQuery().memberOfGroup(group)))
            .flatMap(users -> users.list().stream())
            .map(User::getEmail)
            .filter(Objects::nonNull);
    List<InternetAddress> to =
        Stream.concat(settings.mail().stream(), members)
            .flatMap(address -> MailAddresses.parsed(address).stream())
            .distinct()
            .toList();
    if (to.isEmpty()) {
      throw Undelivered.forNow(
          message.person().isPresent()
              ? message.person().get() + " has no mail address. Add it in the Admin app."
              : "No member of %s has a mail address. Add them in the Admin app."
                  .formatted(message.asked().orElse("the approving group")));
    }
    server.send(message, to);
  }
}
