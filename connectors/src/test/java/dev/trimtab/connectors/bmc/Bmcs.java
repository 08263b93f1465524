package dev.trimtab.connectors.bmc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.trimtab.connectors.power.PowerReading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Settings, documents and stand-ins for ipmitool, in few words. JSON has single quotes. */
public final class Bmcs {
  private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());

  private Bmcs() {}

  public static JsonNode json(String text) {
    try {
      return JSON.readTree(text.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> T settings(Class<T> type, String fields) {
    return JSON.convertValue(json("{" + fields + "}"), type);
  }

  /** On loopback, with a login, unless the fields say otherwise. */
  static Bmc bmc(String host, Bmc.Protocol protocol, String fields) {
    BmcSettings usual =
        settings(BmcSettings.class, "'address':'127.0.0.1','user':'admin','password':'trimtab'");
    return Bmc.of(host, protocol, settings(BmcSettings.class, fields).over(usual));
  }

  /** It runs in the folder, and adds its arguments to the file "calls" there. */
  public static String ipmitool(Path folder, String script) throws IOException {
    Path file = folder.resolve("ipmitool");
    Files.writeString(file, "#!/bin/sh\ncd \"${0%/*}\"\necho \"$*\" >>calls\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return file.toString();
  }

  /** Such as "212.0 DCMI", or why it is unknown. */
  public static String told(PowerReading reading) {
    return reading instanceof PowerReading.Known known
        ? known.watts() + " " + known.source()
        : "Unknown: " + ((PowerReading.Unknown) reading).why();
  }
}
