package dev.trimtab.cli.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A start variable that names a file on this machine, which is sent in its place. */
final class Upload {
  static final String VARIABLE = "manifest";

  private static final String STANDARD_INPUT = "-";

  /** Far above what a server takes. It keeps a wrong file from filling the memory. */
  private static final int LARGEST = 8 << 20;

  private Upload() {}

  /** Turns the engine's form of a text variable into that of a file. */
  static void replace(ObjectNode variable) {
    Path file = Path.of(variable.path("value").asText());
    variable.put("type", "File").put("value", read(file));
    variable.putObject("valueInfo").put("filename", String.valueOf(file.getFileName()));
  }

  private static byte[] read(Path file) {
    try (InputStream in =
        file.toString().equals(STANDARD_INPUT) ? System.in : Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new BadInputException(file, "it is too large for a manifest. Name a smaller file.");
      }
      return bytes;
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }
}
