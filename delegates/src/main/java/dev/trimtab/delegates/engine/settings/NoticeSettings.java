package dev.trimtab.delegates.engine.settings;

import dev.trimtab.delegates.loop.Bounds;
import dev.trimtab.delegates.loop.notices.NoticePolicy;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code trimtab.notices}.
 *
 * @param publicUrl where people reach the server, if not at the address that it listens on
 */
public record NoticeSettings(
    @DefaultValue Map<String, ChannelSettings> channels,
    @Nullable SmtpSettings smtp,
    @Nullable String publicUrl,
    Duration remindBefore,
    Duration quiet,
    Duration timeout,
    int attempts) {

  private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(30);

  public NoticeSettings {
    Bounds.positive("remind-before", remindBefore);
    Bounds.positive("quiet", quiet);
    Bounds.positive("timeout", timeout);
    Bounds.positive("attempts", attempts);
    if (timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      throw new IllegalArgumentException("timeout must be at most 30s");
    }
    if (publicUrl != null) {
      URI url = WebAddresses.checked("public-url", publicUrl);
      if (url.getRawQuery() != null || url.getRawFragment() != null) {
        throw new IllegalArgumentException("public-url must have no ? or # part");
      }
      publicUrl = url.toASCIIString().replaceAll("/+$", "");
    }
    for (Map.Entry<String, ChannelSettings> channel : channels.entrySet()) {
      if (smtp == null && channel.getValue().webhook() == null) {
        throw new IllegalArgumentException(
            "The channel " + channel.getKey() + " sends mail, which needs smtp.host and smtp.from");
      }
    }
  }

  public NoticePolicy policy() {
    return new NoticePolicy(
        channels.entrySet().stream().map(e -> e.getValue().toAudience(e.getKey())).toList(),
        remindBefore,
        quiet,
        attempts);
  }
}
