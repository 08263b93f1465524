package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.json;
import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** In the documents, {@code </x>} is a reference. */
class RedfishReaderTest {
  private final Map<String, String> documents = new HashMap<>();
  private final List<String> asked = new ArrayList<>();

  @BeforeEach
  void oneServer() {
    put("/redfish/v1/", "'Systems':</S>,'Chassis':</C>");
    put("/S", "'Members':[</S/1>]");
    put("/S/1", "'Links':{'Chassis':[</C/1>]}");
    put("/C", "'Members':[</C/1>]");
    put(
        "/C/1",
        "'ChassisType':'RackMount','EnvironmentMetrics':</env>,'Power':</power>,"
            + "'PowerSubsystem':</sub>");
  }

  @Test
  void eachSourceGivesWayToTheNext() {
    put("/env", "'PowerWatts':{'Reading':301.5}");
    put("/power", "'PowerControl':[{'PowerConsumedWatts':302}]");
    put("/sub", "'PowerSupplies':</ps>");
    put("/ps", "'Members':[</ps/0>,</ps/1>,</ps/2>]");
    put("/ps/0", "'Metrics':</m>");
    put("/ps/1", "'Metrics':</m>");
    put("/ps/2", "'Status':{'State':'Absent'}");
    put("/m", "'InputPowerWatts':{'Reading':152}");
    HostReader reader = reader("node", "");

    assertThat(read(reader)).isEqualTo("301.5 Redfish EnvironmentMetrics");
    put("/env", "'PowerWatts':{'Reading':null}");
    assertThat(read(reader)).isEqualTo("302.0 Redfish Power");
    put("/power", "'PowerSupplies':[{'PowerInputWatts':150},{'PowerInputWatts':153},{}]");
    assertThat(read(reader)).isEqualTo("303.0 Redfish supply inputs");
    documents.remove("/power");
    assertThat(read(reader)).isEqualTo("304.0 Redfish supply inputs");
    documents.remove("/ps/1");
    assertThat(read(reader)).startsWith("Unknown");
  }

  @Test
  void aSecondReadingAsksForOneDocument() {
    put("/power", "'PowerControl':[{'PowerConsumedWatts':302}]");
    HostReader reader = reader("node", "");
    read(reader);
    asked.clear();

    assertThat(read(reader)).isEqualTo("302.0 Redfish Power");
    assertThat(asked).containsExactly("/power");
  }

  @Test
  void nestedChassisCountOnce() {
    put("/S/1", "");
    put("/C", "'Members':[</C/gpu>,</C/inner>,</C/1>,</C/rack>]");
    chassis("gpu", "Card", 250, "");
    chassis("inner", "RackMount", 100, "'ContainedBy':</C/1>");
    chassis("1", "RackMount", 600, "'ContainedBy':</C/rack>");
    chassis("rack", "Rack", 9000, "");
    assertThat(read(reader("node", ""))).startsWith("600.0");

    chassis("inner", "RackMount", 100, "");
    assertThatThrownBy(() -> read(reader("node", "")))
        .hasMessageContaining("chassis to one of: inner, 1");
    assertThat(read(reader("node", "'chassis':'inner'"))).startsWith("100.0");
  }

  @Test
  void eachOfSeveralNodesGetsItsOwnSled() {
    put("/S", "'Members':[</S/1>,</S/2>]");
    put("/S/1", "'HostName':'a','Links':{'Chassis':[</C/box>,</C/1>]}");
    put("/S/2", "'HostName':'','Links':{'Chassis':[</C/box>,</C/2>]}");
    chassis("box", "RackMount", 700, "'ComputerSystems':[</S/1>,</S/2>]");
    chassis("1", "Sled", 300, "'ContainedBy':</C/box>");
    chassis("2", "Sled", 350, "'ContainedBy':</C/box>");

    assertThat(read(reader("a.example.com", ""))).startsWith("300.0");
    assertThat(read(reader("b", "'system':'2'"))).startsWith("350.0");
    assertThatThrownBy(() -> read(reader("b", ""))).hasMessageContaining("system to one of: 1, 2");

    put("/C/2/power", "'PowerSupplies':[{'PowerInputWatts':700}]");
    assertThat(read(reader("b", "'system':'2'"))).startsWith("Unknown");
  }

  @Test
  void theTotalIsFoundAmongTheEntriesForParts() {
    String parts =
        "{'Name':'CPU1 Power','PowerConsumedWatts':90},{'Name':'PSU1"
            + " Power','PowerConsumedWatts':95},{'Name':'Total Power"
            + " Out','PowerConsumedWatts':280},"
            + "{'PhysicalContext':'MemorySubsystem','PowerConsumedWatts':12}";
    assertThat(of("'PowerControl':[" + parts + "]")).startsWith("Unknown");
    assertThat(of("'PowerControl':[" + parts + ",{'Name':'Total Power','PowerConsumedWatts':312}]"))
        .startsWith("312.0");
    assertThat(of("'PowerControl':{'PowerConsumedWatts':'312'}")).startsWith("312.0");
    assertThat(of("'PowerControl':[{'PowerConsumedWatts':0,'PowerCapacityWatts':1600}]"))
        .startsWith("Unknown");
  }

  @Test
  void aSupplysRatingIsNotAReading() {
    assertThat(of("'PowerSupplies':[{'PowerInputWatts':1260,'PowerOutputWatts':200}]"))
        .startsWith("Unknown");
    assertThat(of("'PowerSupplies':[{'PowerInputWatts':1260,'PowerCapacityWatts':1100}]"))
        .startsWith("Unknown");
    assertThat(of("'PowerSupplies':[{'PowerInputWatts':150},{'PowerOutputWatts':140}]"))
        .startsWith("Unknown");
  }

  private static String of(String fields) {
    return told(RedfishPower.of(json("{" + fields + "}")));
  }

  private void chassis(String id, String type, int watts, String links) {
    put(
        "/C/" + id,
        "'ChassisType':'%s','Power':</C/%s/power>,'Links':{%s}".formatted(type, id, links));
    put("/C/" + id + "/power", "'PowerControl':[{'PowerConsumedWatts':" + watts + "}]");
  }

  private void put(String link, String fields) {
    String references = fields.replaceAll("<(.*?)>", "{'@odata.id':'$1'}");
    documents.put(
        link, "{" + references + (fields.isEmpty() ? "" : ",") + "'@odata.id':'" + link + "'}");
  }

  private HostReader reader(String host, String fields) {
    Documents service =
        link -> {
          asked.add(link);
          return json(documents.getOrDefault(link, ""));
        };
    return new RedfishReader(
        Bmcs.bmc(host, Bmc.Protocol.REDFISH, fields), (password, deadline) -> service);
  }

  private static String read(HostReader reader) {
    return told(reader.read("x", Deadline.in(Duration.ofSeconds(20))));
  }
}
