package dev.trimtab.connectors.tables;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/** A cursor over a file of whole numbers, none negative, with any blanks between them. */
final class Integers implements AutoCloseable {
  private static final int END = -1;

  private final Path file;
  private final Reader text;
  private final char[] buffer = new char[1 << 16];
  private int position;
  private int filled;
  private int current = ' ';
  private long line = 1;

  Integers(Path file) {
    this.file = file;
    text = TextFile.open(file, share -> {}).reader();
  }

  /**
   * The next number, from 0 to {@code most}.
   *
   * @param what names it in an error, as in "a machine's location"
   */
  int next(String what, int most) {
    return (int) nextLong(what, most);
  }

  /** The same, where {@code most} is under a tenth of the largest long. */
  long nextLong(String what, long most) {
    if (!hasNext()) {
      throw problem("the file ends where " + what + " should be. Check that it is whole.");
    }
    long number = 0;
    while (current >= '0' && current <= '9' && number <= most) {
      number = 10 * number + current - '0';
      advance();
    }
    if (number > most || current > ' ') {
      throw problem(
          "%s must be a whole number from 0 to %d. Correct it, or look for a number too few or too many before it."
              .formatted(what, most));
    }
    return number;
  }

  boolean hasNext() {
    while (current != END && current <= ' ') {
      int blank = current;
      advance();
      if (current != END && (blank == '\n' || (blank == '\r' && current != '\n'))) {
        line++;
      }
    }
    return current != END;
  }

  BadInputException problem(String problem) {
    return new BadInputException(file, line, problem);
  }

  private void advance() {
    if (position == filled) {
      try {
        filled = Math.max(0, text.read(buffer));
        position = 0;
      } catch (IOException e) {
        throw TextFile.unreadable(file, e);
      }
    }
    current = position < filled ? buffer[position++] : END;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(text);
  }
}
