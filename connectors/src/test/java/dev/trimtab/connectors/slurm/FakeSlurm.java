package dev.trimtab.connectors.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Stand-ins for Slurm's programs, in a folder. In their output, ¦ stands for the mark asked for.
 */
record FakeSlurm(Path folder) {
  /** Just after the output in this package's resources was recorded. */
  static final Instant NOW = Instant.ofEpochSecond(1_799_105_000);

  private static final String PRINT =
      """
      mark=$(echo "$SQUEUE_FORMAT2 $*" | grep -o '|[0-9a-f]*|' | head -n 1)
      sed "s/¦/$mark/g" "$0.txt"
      """;

  /** What a real cluster of this release printed. */
  static String recorded(String release, String program) throws IOException {
    try (InputStream text = FakeSlurm.class.getResourceAsStream(release + "/" + program + ".txt")) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  FakeSlurm prints(String program, String text) throws IOException {
    Files.writeString(folder.resolve(program + ".txt"), text);
    return runs(program, PRINT);
  }

  FakeSlurm fails(String program, String error) throws IOException {
    return runs(program, "echo '%s' >&2; exit 1".formatted(error));
  }

  FakeSlurm runs(String program, String script) throws IOException {
    Path file = folder.resolve(program);
    Files.writeString(file, "#!/bin/sh\necho \"${0##*/} $*\" >>\"${0%/*}/calls\"\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return this;
  }

  /** Each with its arguments. */
  List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }

  SlurmQueue queue() throws IOException {
    return queue(Duration.ofSeconds(20));
  }

  SlurmQueue queue(Duration timeout) throws IOException {
    Path conf = Files.writeString(folder.resolve("slurm.conf"), "");
    var settings = new SlurmSettings(conf.toString(), "/out", folder.toString(), "maps", timeout);
    return new SlurmQueue(settings, () -> NOW, Duration.ZERO);
  }
}
