package dev.trimtab.delegates.engine.settings;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The mail server.
 *
 * @param port 0 for the usual one of its kind of security
 * @param password a secret
 */
public record SmtpSettings(
    String host,
    int port,
    @DefaultValue("starttls") Security security,
    @Nullable String username,
    @Nullable String password,
    String from) {

  /** Encryption is never given up because a server does not offer it. */
  public enum Security {
    STARTTLS(587),
    TLS(465),
    NONE(25);

    private final int usualPort;

    Security(int usualPort) {
      this.usualPort = usualPort;
    }
  }

  public SmtpSettings {
    // Blank would mean this machine to the mail library.
    if (!Objects.toString(host, "").matches("[\\w.-]+|[0-9a-fA-F:]+")) {
      throw new IllegalArgumentException("host must name the mail server, without scheme or port");
    }
    MailAddresses.check(
        "from", Objects.requireNonNull(from, "from must give the sender's address"));
    if (port < 0 || port > 65535) {
      throw new IllegalArgumentException("port must be from 1 to 65535, got " + port);
    }
    if ((username == null) != (password == null)) {
      throw new IllegalArgumentException("username and password go together");
    }
    if (password != null) {
      WebAddresses.requireResolved("password", password);
    }
    port = port == 0 ? security.usualPort : port;
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
