package dev.trimtab.algorithms.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A text file that is kept with a plan, such as a manifest. An action that needs it holds its
 * digest, by which the actuator gets it back from the store.
 *
 * @param about every target that it tells of, in the plan or not; they must share their approvers
 */
public record Attachment(String name, String text, List<String> about) {
  public Attachment {
    about = List.copyOf(about);
  }

  /** The SHA-256 of its text, as sha256sum prints it. */
  public String digest() {
    return digestOf(text);
  }

  public static String digestOf(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256.", e);
    }
  }
}
