package dev.trimtab.connectors.power;

import org.jspecify.annotations.Nullable;

/** For settings that may be left out. */
public final class Given {
  private Given() {}

  /** Blank is as good as left out. */
  public static @Nullable String text(@Nullable String text) {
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
