package dev.trimtab.connectors.meters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.connectors.bmc.Bmcs;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** ipmitool is a script here, so no address is ever called. */
class MetersTest {
  private static final String PATTERN =
      "'bmc':{'address':'{short}-bmc.invalid','user':'reader','password':'s3cret'}";

  @TempDir Path folder;
  private volatile Instant now = Instant.parse("2027-01-04T00:00:00Z");

  @Test
  void aHostsNameWinsOverPatternsAndThoseOverTheCluster() throws IOException {
    Meters meters =
        meters(
            """
            'hosts':[{'names':['GPU-1.example.com'],'limitWatts':3000},
                     {'names':['gpu-*'],'limitWatts':2400,'idleWatts':400,'peakWatts':2000}]
            """);

    assertThat(meters.limitWatts("node.example.com")).isEqualTo(800);
    assertThat(meters.limitWatts("gpu-2.example.com")).isEqualTo(2400);
    assertThat(meters.limitWatts("gpu-1.example.com")).isEqualTo(3000);
    assertThat(meters.curve(host("node.example.com"))).isEmpty();
    assertThat(meters.curve(host("gpu-1.example.com")))
        .contains(new PowerCurve(400, 25, PowerCurve.Source.RATED));
    assertThat(meters.usage()).isEmpty();
  }

  @Test
  void aHostKeepsTheSharedLoginWithItsOwnAddress() throws IOException {
    Meters meters =
        meters(
            PATTERN + ",'hosts':[{'names':['b.example.com'],'bmc':{'address':'::1','cipher':3}}]");

    assertThat(meters.meter().read(List.of("a.example.com", "b.example.com")).values())
        .extracting(Bmcs::told)
        .containsExactly("212.0 DCMI", "212.0 DCMI");
    assertThat(calls())
        .anyMatch(call -> call.contains("-H a-bmc.invalid -p 623 -U reader -L USER -C 17"))
        .anyMatch(call -> call.contains("-H ::1 -p 623 -U reader -L USER -C 3"));
  }

  @Test
  void aNameThatWouldBeAnOptionOrShareABmcIsUnmappedAndNeverCalled() throws IOException {
    Meters meters = meters(PATTERN);
    List<String> hosts = List.of("-P", "a b", "x@y", "z/", "twin.east", "twin.west");

    assertThat(meters.unmapped(hosts)).containsOnlyKeys(hosts);
    assertThat(meters.meter().read(hosts).values())
        .extracting(Bmcs::told)
        .hasSize(6)
        .allMatch(told -> told.startsWith("Unknown"));
    assertThat(folder.resolve("calls")).doesNotExist();
  }

  @Test
  @Timeout(20)
  void theProbeListsWhatIsWrongAndLeavesBmcsAloneWhileReadingsAreRecent() throws Exception {
    Meters meters =
        meters(
            """
            'hosts':[{'names':['good','mute','typo'],%s},{'names':['old'],'meter':'NONE'}]
            """
                .formatted(PATTERN));
    Probe probe = meters.probes("cloud", () -> List.of("good", "mute", "old", "x", "y")).get(0);

    Reading reading = probe.look().call();

    assertThat(reading.healthy()).isFalse();
    assertThat(reading.detail())
        .contains("Reads 1 of 5 hosts.", "Unmapped: x, y. No BMC is named.")
        .contains("Unreadable: mute. DCMI gives no reading.", "not in the cloud: typo.")
        .doesNotContain("old", "s3cret");
    int asked = calls().size();
    now = now.plusSeconds(600);
    assertThat(probe.look().call()).isEqualTo(reading);
    assertThat(calls()).hasSize(asked);
    now = now.plusSeconds(600);
    Bmcs.ipmitool(folder, "echo Instantaneous power reading: 212 Watts");
    while (probe.look().call().equals(reading)) {
      Thread.sleep(10);
    }
    assertThat(probe.look().call().detail()).contains("Reads 2 of 5 hosts.");
  }

  @Test
  void mistakesNameTheirSettingAndNoSecret() {
    Map.of(
            "'idleWatts':100", "idle-watts and peak-watts go together",
            "'hosts':[{'names':['a'],'limitWatts':0}]", "limit-watts must be a number above zero",
            "'hosts':[{'limitWatts':900}]", "needs names",
            "'round':'PT5M'", "round must be",
            "'meter':'PROMETHEUS'", "prometheus.url",
            "'bmc':{'cipher':0}", "cipher must be",
            "'bmc':{'address':'https://root:s3cret@bmc'}", "no scheme or port",
            "'bmc':{'password':'s3cret','passwordFile':'/x'}", "Keep one",
            "'bmc':{'password':'${BMC_PASSWORD}'}", "variable that is not set",
            "'wattsQuery':{'value':'node1'}", "must hold {host} or {short}")
        .forEach(
            (fields, words) ->
                assertThatThrownBy(() -> meters(fields))
                    .hasMessageContaining(words)
                    .hasMessageNotContaining("s3cret"));
    assertThatThrownBy(() -> Bmcs.settings(PowerSettings.class, ""))
        .hasMessageContaining("needs limit-watts");
    assertThat(Bmcs.settings(PowerSettings.class, "'limitWatts':800," + PATTERN).toString())
        .doesNotContain("s3cret");
  }

  private Meters meters(String fields) throws IOException {
    String program =
        Bmcs.ipmitool(
            folder, "case $* in *mute*) ;; *) echo Instantaneous power reading: 212 Watts; esac");
    String all = "'limitWatts':800,'ipmitool':'%s',%s".formatted(program, fields);
    return new Meters(Bmcs.settings(PowerSettings.class, all), Optional.empty(), () -> now);
  }

  private List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }

  private static Host host(String name) {
    return new Host(name, 64, null, null, null, Optional.empty(), Host.Status.OPEN);
  }
}
