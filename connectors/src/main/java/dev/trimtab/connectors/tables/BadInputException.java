package dev.trimtab.connectors.tables;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Something that the user can put right. The message says where, what and how. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(Path file, String problem) {
    this(file + ": " + problem);
  }

  public BadInputException(Path file, long line, String problem) {
    this(file + ", line " + line + ": " + problem);
  }

  /**
   * A file that the system would not read or write.
   *
   * @param verb "read" or "write"
   */
  public static BadInputException cannot(String verb, Path file, IOException failure) {
    var exception = new BadInputException(file, "cannot " + verb + " it: " + reason(failure) + ".");
    exception.initCause(failure);
    return exception;
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileSystemException system && system.getReason() != null
        ? system.getReason()
        : String.valueOf(failure.getMessage());
  }
}
