package dev.trimtab.delegates.engine.settings;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.util.Optional;

/** Reads one mailbox, so that an address can add neither a header nor a recipient. */
public final class MailAddresses {
  private MailAddresses() {}

  public static Optional<InternetAddress> parsed(String text) {
    try {
      InternetAddress address = new InternetAddress(text, true);
      // Anew, so that a name outside ASCII is encoded.
      address.setPersonal(address.getPersonal(), "UTF-8");
      return Optional.of(address)
          .filter(one -> !one.isGroup() && text.chars().noneMatch(Character::isISOControl));
    } catch (AddressException | UnsupportedEncodingException e) {
      return Optional.empty();
    }
  }

  /** The text is not quoted: it may be a webhook's URL under the wrong key. */
  static void check(String setting, String text) {
    if (parsed(text).isEmpty()) {
      throw new IllegalArgumentException(
          setting + " has something that is no mail address, such as ops@example.com");
    }
  }
}
