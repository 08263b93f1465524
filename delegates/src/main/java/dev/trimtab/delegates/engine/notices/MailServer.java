package dev.trimtab.delegates.engine.notices;

import dev.trimtab.delegates.engine.settings.MailAddresses;
import dev.trimtab.delegates.engine.settings.SmtpSettings;
import dev.trimtab.delegates.engine.settings.SmtpSettings.Security;
import dev.trimtab.delegates.loop.notices.Message;
import dev.trimtab.delegates.loop.notices.Undelivered;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.mail.MailAuthenticationException;
import org.springframework.mail.MailException;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.util.ObjectUtils;

/**
 * Sends plain text. Its sender is no bean, or Spring would make the server's health depend on it.
 */
final class MailServer {
  private final SmtpSettings settings;
  private final JavaMailSenderImpl sender = new JavaMailSenderImpl();

  MailServer(SmtpSettings settings, Duration timeout) {
    this.settings = settings;
    sender.setHost(settings.host());
    sender.setPort(settings.port());
    sender.setUsername(settings.username());
    sender.setPassword(settings.password());
    Properties smtp = sender.getJavaMailProperties();
    for (String step : List.of("connectiontimeout", "timeout", "writetimeout")) {
      smtp.setProperty("mail.smtp." + step, Long.toString(timeout.toMillis()));
    }
    String upgrade = Boolean.toString(settings.security() == Security.STARTTLS);
    smtp.setProperty("mail.smtp.starttls.enable", upgrade);
    smtp.setProperty("mail.smtp.starttls.required", upgrade);
    smtp.setProperty("mail.smtp.ssl.enable", Boolean.toString(settings.security() == Security.TLS));
    smtp.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    // One member who has left must not keep a question from the others.
    smtp.setProperty("mail.smtp.sendpartial", "true");
    // A goodbye that gets lost must not make a sent mail count as failed.
    smtp.setProperty("mail.smtp.quitwait", "false");
    // The Message-ID would otherwise name this machine and its user.
    smtp.setProperty("mail.from", from().getAddress());
  }

  /** Connects and logs in, and sends nothing. */
  void tryConnection() throws Undelivered {
    try {
      sender.testConnection();
    } catch (MessagingException e) {
      throw Undelivered.forNow(explain(e));
    }
  }

  void send(Message message, List<InternetAddress> to) throws Undelivered {
    try {
      sender.send(mail(message, to));
    } catch (MailSendException e) {
      Exception cause = e.getMessageExceptions().length > 0 ? e.getMessageExceptions()[0] : e;
      if (!(cause instanceof SendFailedException refused)) {
        throw Undelivered.forNow(explain(cause));
      }
      // Once anyone has it, another try would send it twice.
      if (ObjectUtils.isEmpty(refused.getValidSentAddresses())) {
        throw Undelivered.forNow(explain(refused));
      }
    } catch (MailException | MessagingException e) {
      throw Undelivered.forNow(explain(e));
    }
  }

  private MimeMessage mail(Message message, List<InternetAddress> to) throws MessagingException {
    MimeMessageHelper mail = new MimeMessageHelper(sender.createMimeMessage(), "UTF-8");
    mail.setFrom(from());
    mail.setTo(to.toArray(InternetAddress[]::new));
    // A reader would decode "=?...?=" in a header. A zero-width space keeps it text.
    mail.setSubject("[Trimtab] " + message.title().replace("=?", "=\u200B?"));
    mail.setText(
        String.join(
            "\n\n", message.title(), String.join("\n", message.lines()), message.link() + "\n"));
    mail.getMimeMessage().setHeader("Auto-Submitted", "auto-generated");
    return mail.getMimeMessage();
  }

  private InternetAddress from() {
    return MailAddresses.parsed(settings.from()).orElseThrow();
  }

  /** The reply to a login is left out, as it may repeat the password. */
  private String explain(Exception failure) {
    String server = "The mail server " + settings;
    return failure instanceof AuthenticationFailedException
            || failure instanceof MailAuthenticationException
        ? server + " refused the login. Check smtp.username and smtp.password."
        : server + " failed: " + NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
  }
}
