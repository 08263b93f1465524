package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the launcher through a link, with a Java that prints its arguments and a Maven that counts.
 */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path home;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void install() throws IOException {
    home = Files.createDirectory(folder.resolve("my trimtab"));
    Files.copy(Path.of("../trimtab"), home.resolve("trimtab"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my trimtab/trimtab"));
    write(home.resolve("src/main/java/A.java"), "a");
    write(folder.resolve("library.jar"), "");
    fakeJava("17.0.1");
    script(
        "mvn",
        """
        for word; do case $word in -Dlauncher.build=*) build=${word#*=} ;; esac; done
        echo built >>"$JAVA_HOME/builds"
        printf %s "$JAVA_HOME/library.jar" >"$build/libraries"
        """);
    environment.put("JAVA_HOME", folder.toString());
    environment.put("PATH", folder.resolve("bin") + ":/usr/bin:/bin");
  }

  @Test
  void buildsOnlyWhenASourceIsChangedAddedOrDeleted() throws IOException {
    assertThat(launch()).contains("[dev.trimtab.cli.Main][rightsize][my usage.csv]");
    write(home.resolve("src/test/java/ATest.java"), "no source");
    assertThat(buildsAfterLaunch()).isEqualTo(1);
    write(home.resolve("src/main/java/A.java"), "b");
    assertThat(buildsAfterLaunch()).isEqualTo(2);
    write(home.resolve("bpmn/new.bpmn"), "");
    assertThat(buildsAfterLaunch()).isEqualTo(3);
    Files.delete(home.resolve("src/main/java/A.java"));
    assertThat(buildsAfterLaunch()).isEqualTo(4);
    Files.delete(folder.resolve("library.jar"));
    assertThat(buildsAfterLaunch()).isEqualTo(5);
  }

  @Test
  void twoThatStartTogetherBuildOnce() throws IOException {
    Process other = start();
    launch();
    assertThat(output(other)).contains("dev.trimtab.cli.Main");
    assertThat(buildsAfterLaunch()).isEqualTo(1);
  }

  @Test
  void yieldsToTheUsersCollector() throws IOException {
    assertThat(launch()).contains("SerialGC");
    environment.put("JAVA_OPTS", "-Xmx512m -XX:+UseZGC");
    assertThat(launch()).contains("[-Xmx512m][-XX:+UseZGC]").doesNotContain("SerialGC");
  }

  @Test
  void saysWhenJavaIsTooOldOrMissing() throws IOException {
    fakeJava("1.8.0_402");
    assertThat(launch()).contains("is not Java 17 or later");
    Files.delete(folder.resolve("bin/java"));
    assertThat(launch()).contains("found no Java in " + folder);
  }

  private void fakeJava(String version) throws IOException {
    script("java", "echo 'openjdk version \"" + version + "\"'; printf '[%s]' \"$@\"");
  }

  private void script(String name, String body) throws IOException {
    Path file = folder.resolve("bin").resolve(name);
    write(file, "#!/bin/sh\n" + body);
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private int buildsAfterLaunch() throws IOException {
    launch();
    return Files.readAllLines(folder.resolve("builds")).size();
  }

  private String launch() throws IOException {
    return output(start());
  }

  private Process start() throws IOException {
    var launcher =
        new ProcessBuilder(folder.resolve("link").toString(), "rightsize", "my usage.csv");
    launcher.environment().clear();
    launcher.environment().putAll(environment);
    return launcher.redirectErrorStream(true).start();
  }

  private static String output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
