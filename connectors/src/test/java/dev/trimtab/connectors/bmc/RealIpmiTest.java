package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.calls.ServiceScript;
import dev.trimtab.connectors.power.PowerReading;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real ipmitool against ipmi_sim. It needs {@code .ci/services/ipmi install}. */
@Tag("server")
class RealIpmiTest {
  private final BmcMeter meter = new BmcMeter("ipmitool", 10, Duration.ofSeconds(30));
  private ServiceScript simulator;

  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    try (DatagramSocket free = socket()) {
      simulator = new ServiceScript("ipmi", folder, free.getLocalPort());
    }
    simulator.run(List.of("up"));
  }

  @AfterEach
  void stop() throws IOException {
    simulator.run(List.of("down"));
  }

  @Test
  void theDefaultsFollowABmcWithoutDcmiBesideADeadOne() throws IOException {
    assertThat(read("")).isEqualTo("200.0 sensor Pwr Consumption");
    Files.writeString(folder.resolve("ipmi/run/bmc0/watts"), "848\n");

    try (DatagramSocket dead = socket()) {
      Bmc silent =
          Bmcs.bmc("dead", Bmc.Protocol.IPMI, "'timeout':'PT1S','port':" + dead.getLocalPort());
      Map<String, PowerReading> readings = meter.read(List.of(silent, live("")));

      assertThat(told(readings.get("dead"))).contains("did not answer in time");
      assertThat(readings.get("live")).isInstanceOf(PowerReading.Known.class);
    }
    assertThat(read("")).isEqualTo("848.0 sensor Pwr Consumption");
  }

  @Test
  void mistakesInTheSettingsAreToldApart() {
    assertThat(read(",'password':'wrong'")).contains("refused the login").doesNotContain("wrong");
    assertThat(read(",'user':'nobody'")).contains("refused the login");
    assertThat(read(",'cipher':17")).contains("bmc.cipher");
    assertThat(read(",'sensor':'Sys Power'")).contains("No sensor Sys Power", "Pwr Consumption");
    assertThat(read(",'privilege':'ADMINISTRATOR'")).startsWith("200.0");
  }

  @Test
  void aPasswordThatTurnsWrongIsNoticedAtOnce() throws IOException {
    Path file = Files.writeString(folder.resolve("password"), "trimtab\n");
    String fields = ",'passwordFile':'" + file + "'";
    assertThat(read(fields)).startsWith("200.0");

    Files.writeString(file, "wrong\n");
    assertThat(read(fields)).contains("refused the login");
  }

  private String read(String moreFields) {
    return told(meter.read(List.of(live(moreFields))).get("live"));
  }

  private Bmc live(String moreFields) {
    return Bmcs.bmc("live", Bmc.Protocol.IPMI, "'port':" + simulator.port() + moreFields);
  }

  private static DatagramSocket socket() throws IOException {
    return new DatagramSocket(0, InetAddress.getLoopbackAddress());
  }
}
