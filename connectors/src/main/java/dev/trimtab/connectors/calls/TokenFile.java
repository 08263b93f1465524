package dev.trimtab.connectors.calls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a token that is fit for a header. */
public final class TokenFile {
  private TokenFile() {}

  /** The path is not shown: a token that was put in its place would be. */
  public static String read(String file, String server) {
    try {
      return checked(Files.readString(Path.of(file), ISO_8859_1), "token-file", server);
    } catch (IOException e) {
      throw new ClusterUnavailableException(
          "The token-file of %s cannot be read. Check its path and permissions.".formatted(server));
    }
  }

  /** For the text that any setting leads to, such as an environment variable's. */
  public static String checked(String text, String setting, String server) {
    String token = text.strip();
    if (!token.matches("\\p{Print}+")) {
      throw new ClusterUnavailableException(
          "The %s of %s must hold the token alone, on one line.".formatted(setting, server));
    }
    return token;
  }
}
