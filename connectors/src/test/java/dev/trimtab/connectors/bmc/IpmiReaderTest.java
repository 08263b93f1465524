package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against scripts that say what ipmitool says. {@link RealIpmiTest} runs the real one. */
class IpmiReaderTest {
  private static final String DCMI = "echo 'Instantaneous power reading: 212 Watts'\n";

  @TempDir Path folder;

  @Test
  void thePasswordGoesByTheEnvironmentAndNothingElseDoes() throws IOException {
    assertThat(read(reader("env >environment; cat >input\n" + DCMI))).isEqualTo("212.0 DCMI");

    assertThat(calls())
        .containsExactly(
            "-I lanplus -E -H 127.0.0.1 -p 623 -U admin -L USER -C 17 -N 2 -R 2 -v dcmi power"
                + " reading");
    assertThat(Files.readAllLines(folder.resolve("environment")))
        .contains("IPMITOOL_PASSWORD=s3cret $x")
        .allMatch(line -> line.matches("(IPMITOOL_PASSWORD|PATH|PWD|OLDPWD|SHLVL|_)=.*"));
    assertThat(folder.resolve("input")).isEmptyFile();
  }

  @Test
  void theCipherAndTheSensorListAreRemembered() throws IOException {
    HostReader reader =
        reader(
            """
            case "$*" in
              *"-C 17"*) echo 'Error: Unable to establish IPMI v2 / RMCP+ session' >&2; exit 1 ;;
              *dcmi*) echo 'DCMI request failed because: Invalid command (c1)' >&2; exit 1 ;;
              *) echo 'Power Meter | 170 Watts | ok' ;;
            esac
            """);

    assertThat(read(reader)).isEqualTo("170.0 sensor Power Meter");
    assertThat(read(reader)).isEqualTo("170.0 sensor Power Meter");

    assertThat(calls()).hasSize(4).last().asString().contains("-C 3").endsWith("sdr list");
  }

  @Test
  void aRefusedLoginIsTriedOnce() throws IOException {
    HostReader reader = reader("echo '> RAKP 2 HMAC is invalid\nUnable to establish' >&2; exit 1");

    assertThatThrownBy(() -> read(reader)).isInstanceOf(BmcFailure.Refused.class);
    assertThat(calls()).hasSize(1);
  }

  @Test
  void aPasswordThatStopsWorkingForTheSensorListIsKnownAsRefusedAtOnce() throws IOException {
    HostReader reader = reader("echo 'Power Meter | 170 Watts | ok'");
    assertThat(read(reader)).isEqualTo("170.0 sensor Power Meter");

    Bmcs.ipmitool(folder, "echo '> RAKP 2 HMAC is invalid\nUnable to establish' >&2; exit 1");

    assertThatThrownBy(() -> read(reader)).isInstanceOf(BmcFailure.Refused.class);
  }

  @Test
  void aProgramThatHangsIsKilledWithItsChildren() throws Exception {
    HostReader reader = reader("sleep 60 & echo $$ $! >pids; wait");

    assertThatThrownBy(() -> reader.read("x", Deadline.in(Duration.ofMillis(400))))
        .hasMessageContaining("did not answer in time");

    for (String pid : Files.readString(folder.resolve("pids")).strip().split(" ", -1)) {
      assertThat(endsSoon(Long.parseLong(pid))).isTrue();
    }
  }

  @Test
  void endlessOutputAndAMissingProgramAreExplained() throws IOException {
    HostReader endless = reader("exec yes");
    assertThatThrownBy(() -> read(endless)).hasMessageContaining("1 MiB");

    Files.delete(folder.resolve("ipmitool"));
    assertThatThrownBy(() -> read(endless)).hasMessageContaining("Install ipmitool");
  }

  /** One that has ended has no command, even while nobody has collected it. */
  private static boolean endsSoon(long pid) throws InterruptedException {
    for (int i = 0; i < 200; i++) {
      Optional<String> command = ProcessHandle.of(pid).flatMap(one -> one.info().command());
      if (command.isEmpty()) {
        return true;
      }
      TimeUnit.MILLISECONDS.sleep(10);
    }
    return false;
  }

  private HostReader reader(String script) throws IOException {
    Bmc bmc = Bmcs.bmc("node", Bmc.Protocol.IPMI, "");
    return new IpmiReader(bmc, new Ipmitool(Bmcs.ipmitool(folder, script), bmc));
  }

  private static String read(HostReader reader) {
    return told(reader.read("s3cret $x", Deadline.in(Duration.ofSeconds(20))));
  }

  private List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }
}
