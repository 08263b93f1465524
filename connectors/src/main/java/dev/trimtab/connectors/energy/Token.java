package dev.trimtab.connectors.energy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A secret, read anew for each call. Where it is kept is not shown: it may have been put there. */
final class Token {
  private final String setting;
  private final Supplier<String> source;

  private Token(String setting, Supplier<String> source) {
    this.setting = setting;
    this.source = source;
  }

  static Optional<Token> in(Section own, Map<String, String> environment) {
    if (own.has("token-file") && own.has("token-env")) {
      throw own.problem("token-env", "cannot stand beside token-file. Keep one.");
    }
    return own.path("token-file")
        .map(file -> new Token("token-file", () -> contentOf(file)))
        .or(
            () ->
                own.text("token-env")
                    .map(name -> new Token("token-env", () -> environment.getOrDefault(name, ""))));
  }

  String setting() {
    return setting;
  }

  /** Empty unless it is there, and fit for a header. */
  Optional<String> read() {
    return Optional.of(source.get().strip()).filter(token -> token.matches("\\p{Print}+"));
  }

  private static String contentOf(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
