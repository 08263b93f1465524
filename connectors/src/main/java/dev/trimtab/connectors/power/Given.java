package dev.trimtab.connectors.power;

import org.jspecify.annotations.Nullable;

/** For settings that may be left out. */
public final class Given {
  private Given() {}

  /**
   * Blank is as good as left out. A variable that is not set stays in the text, and is refused:
   * logins with it would only lock the account.
   */
  public static @Nullable String text(@Nullable String text) {
    if (text != null && text.matches("\\$\\{[\\w.-]+}")) {
      throw new IllegalArgumentException(
          "The environment variable %s is not set. Set it where Trimtab starts."
              .formatted(text.substring(2, text.length() - 1)));
    }
    return text == null || text.isBlank() ? null : text.strip();
  }

  public static <T> @Nullable T or(@Nullable T value, @Nullable T otherwise) {
    return value == null ? otherwise : value;
  }

  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
