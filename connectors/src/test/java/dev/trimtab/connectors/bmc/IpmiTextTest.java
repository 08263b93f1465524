package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class IpmiTextTest {
  private static final String PARTS =
      "CPU_Total_Power=120,P0 Power=70,GPU1 Power=250,Sys Fan Pwr=31,PSU1_POUT=140,Peak Power=900,"
          + "Total Power Out=280,Power Cap=800,MEM_Power=12,MB_HSC_PIN_AVG=99,Power Meter 2=305";

  /** Rows such as "PS1 Input=90", as each of the three commands prints them. */
  private static final List<String> FORMS =
      List.of(
          "%-16s | %s Watts         | ok",
          "%-16s | 7Ah | ok  |  7.1 | %s Watts, Device Enabled",
          "%-16s | %s.000    | Watts      | cr    | na | na | na | 896.000 | 980.000 | na\r");

  @Test
  void eachVendorsTotalIsFoundAmongParts() {
    String names =
        "Pwr Consumption,System Level,Power Meter,PwrMeter,Sys Power,SYS_POWER,Avg Power,AVG Power,"
            + "POWER_USAGE,Total Power,Total_Power,total_power,Power,PW Consumption,PWR_SYSTEM,"
            + "/SYS/VPS,Node Power,PSU_POWER_IN,PSU_Total_watt,System Input Pwr";
    for (String name : names.split(",", -1)) {
      assertReads(PARTS + ",PS1 Input Power=160," + name + "=312", "312.0 sensor " + name);
    }
  }

  @Test
  void partsAloneAreUnknown() {
    assertReads(PARTS, "Unknown: No sensor is known as a total");
    assertReads("Input Power=100,Input Power=120", "Unknown");
  }

  @Test
  void supplyInputsAreAddedAndOutputsAreNot() {
    for (String name :
        "PS# Input Power,PS# Power In,PSU#_PIN,PSU#_PIn,ps#_input_power,PSU # AC In Pwr,PS # Input,PSU#_In_watt,AC Input Pwr #"
            .split(",", -1)) {
      String rows = name.replace('#', '1') + "=150," + name.replace('#', '2') + "=162";
      assertReads(PARTS + ",PSU2 Power Out=150," + rows, "312.0 supply inputs");
    }
    assertReads("PS1 Power In=312,PS2 Power In=0", "312.0 supply inputs");
    assertReads("Power1=150,Power2=162", "312.0 supplies");
  }

  @Test
  void aSumThatMayBeShortOrStuckIsUnknown() {
    assertReads("PSU1_PIN=150,PSU1_POUT=140,PSU2_POUT=140", "Unknown");
    assertReads("Power Supply 1=90,Power Supply 2=2550", "Unknown");
    assertThat(told(IpmiText.sensors("PS1 Input | 90 Watts | ok", Optional.empty(), false)))
        .contains("broke off");
  }

  @Test
  void anEnclosuresPowerIsNotTheNodes() {
    assertReads("Chassis Power=3000,Total Power=3000,Sys Power=312", "312.0 sensor Sys Power");
    assertReads("Chassis Power=3000,PSU1 Input=1500,PSU2 Input=1500", "Unknown");
    assertReads(PARTS + ",MB_HSC_PIN=312,MB_HSC_PEAK_PIN=500", "312.0 sensor MB_HSC_PIN");
  }

  @Test
  void aTotalWithNoReadingGivesWayToTheSupplies() {
    String supplies = "\nPS1 Input | 312 Watts | ok";
    for (String total :
        List.of(
            "Sys Power | 0 Watts | ok",
            "Sys Power | 65535 Watts | ok",
            "Sys Power | no reading | ns",
            "Sys Power | 400 Watts | ns",
            "Sys Power | 0x01 | ok",
            "Sys Power | 2Fh | ns | 7.1 | Disabled",
            "Sys Power | na | Watts | na | na | na | na | 900.000 | na | na")) {
      assertThat(told(IpmiText.sensors(total))).startsWith("Unknown");
      assertThat(told(IpmiText.sensors(total + supplies))).isEqualTo("312.0 supply inputs");
    }
  }

  @Test
  void aNamedSensorIsTakenAndNoOther() {
    String list = "Sys Power | 900 Watts | ok\nSlot 3 Pwr | 212,50 Watts | ok";
    assertThat(told(IpmiText.sensors(list, Optional.of("slot 3 pwr"), true)))
        .isEqualTo("212.5 sensor Slot 3 Pwr");
    assertThat(told(IpmiText.sensors(list, Optional.of("Slot 4 Pwr"), true)))
        .contains("No sensor Slot 4 Pwr", "Sys Power, Slot 3 Pwr");
  }

  @Test
  void dcmiGivesItsInstantaneousReadingWhileActivated() {
    String text =
        """

            Instantaneous power reading:                   %d Watts
            Average power reading over sample period:      190 Watts
            IPMI timestamp:  01/04/27 10:00:00 UTC    Sampling period:  00000300 Seconds.
            Power reading state is:                   %s
        """;
    assertThat(told(IpmiText.dcmi(text.formatted(212, "activated")))).isEqualTo("212.0 DCMI");
    assertThat(told(IpmiText.dcmi(text.formatted(212, "deactivated")))).startsWith("Unknown");
    assertThat(told(IpmiText.dcmi(text.formatted(0, "activated")))).startsWith("Unknown");
    assertThat(told(IpmiText.dcmi(""))).startsWith("Unknown");
  }

  private static void assertReads(String rows, String expected) {
    List<String> inTurn = new ArrayList<>(List.of(rows.split(",", -1)));
    for (String form : FORMS) {
      Collections.reverse(inTurn);
      String text =
          inTurn.stream()
              .map(row -> form.formatted((Object[]) row.split("=", 2)))
              .collect(Collectors.joining("\n", "Inlet Temp | 22 degrees C | ok\n", "\n"));
      assertThat(told(IpmiText.sensors(text))).as(text).startsWith(expected);
    }
  }
}
