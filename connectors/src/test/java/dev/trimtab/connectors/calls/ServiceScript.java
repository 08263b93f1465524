package dev.trimtab.connectors.calls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One of {@code .ci/services}, with a folder and a port of its own. */
public record ServiceScript(String name, Path folder, int port) {
  public void run(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(path().toString()));
    command.addAll(arguments);
    Path log = folder.resolve("script.log");
    ProcessBuilder script =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    script.environment().put("TRIMTAB_SERVICES", folder.toString());
    script
        .environment()
        .put("TRIMTAB_" + name.toUpperCase(Locale.ROOT) + "_PORT", String.valueOf(port));
    if (script.start().onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + Files.readString(log));
    }
  }

  private Path path() throws IOException {
    String script = ".ci/services/" + name;
    for (Path at = Path.of("").toAbsolutePath(); at != null; at = at.getParent()) {
      if (Files.exists(at.resolve(script))) {
        return at.resolve(script);
      }
    }
    throw new IOException("No folder above this one has " + script);
  }
}
