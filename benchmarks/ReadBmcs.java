import dev.trimtab.connectors.bmc.Bmc;
import dev.trimtab.connectors.bmc.BmcMeter;
import dev.trimtab.connectors.bmc.BmcSettings;
import dev.trimtab.connectors.meters.PowerSettings;
import dev.trimtab.connectors.power.PowerReading;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * Times real ipmitool on simulated BMCs, every tenth of them dead: side by side with the default
 * settings, and then one after another. Arguments: [BMCS [FIRST_UDP_PORT]], by default 500 16300.
 * Run it from the project's root, after {@code .ci/services/ipmi install}.
 */
public final class ReadBmcs {
  public static void main(String[] args) throws Exception {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    int firstPort = args.length > 1 ? Integer.parseInt(args[1]) : 16300;
    int live = count - count / 10;
    Path folder = Files.createTempDirectory("bmcs");
    List<DatagramSocket> dead = new ArrayList<>();
    try {
      List<Bmc> bmcs = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        boolean isDead = i % 10 == 9;
        int port = firstPort + (isDead ? live + dead.size() : i - dead.size());
        if (isDead) {
          dead.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
        }
        bmcs.add(Bmc.of("node%04d".formatted(i), Bmc.Protocol.IPMI, at(port)));
      }
      simulators(folder, firstPort, "up", String.valueOf(live));
      PowerSettings usual = PowerSettings.ofLimit(800);
      BmcMeter sideBySide = new BmcMeter(usual.ipmitool(), usual.atOnce(), usual.round());
      time("side by side, the first round", sideBySide, bmcs, live);
      time("side by side, a later round", sideBySide, bmcs, live);
      BmcMeter inTurn = new BmcMeter(usual.ipmitool(), 1, Duration.ofDays(1));
      time("one after another, the first round", inTurn, bmcs, live);
    } finally {
      dead.forEach(DatagramSocket::close);
      simulators(folder, firstPort, "down");
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void time(String what, BmcMeter meter, List<Bmc> bmcs, int live) {
    long start = System.nanoTime();
    Map<String, PowerReading> readings = meter.read(bmcs);
    double seconds = (System.nanoTime() - start) / 1e9;
    long known = readings.values().stream().filter(PowerReading.Known.class::isInstance).count();
    System.out.printf("%-36s %6.1f s, %d of %d live BMCs read%n", what, seconds, known, live);
  }

  private static BmcSettings at(int port) {
    return new BmcSettings(
        "127.0.0.1",
        port,
        "admin",
        "trimtab",
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  private static void simulators(Path folder, int firstPort, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(".ci/services/ipmi"));
    command.addAll(List.of(arguments));
    ProcessBuilder script =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    script.environment().put("TRIMTAB_SERVICES", folder.toString());
    script.environment().put("TRIMTAB_IPMI_PORT", String.valueOf(firstPort));
    if (script.start().waitFor() != 0) {
      throw new IOException(command + " failed");
    }
  }
}
