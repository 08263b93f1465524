import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.power.VmUsage;
import dev.trimtab.connectors.prometheus.PrometheusClient;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.prometheus.PrometheusVmUsage;
import dev.trimtab.connectors.prometheus.VmLoadQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What eight days of VM load cost Trimtab. The server is a stand-in that does no work, so a real
 * one's time comes on top. Argument: [VMS], by default 16000.
 */
public final class VmLoadHistory {
  private static final AtomicLong QUERIES = new AtomicLong();
  private static final AtomicLong SAMPLES = new AtomicLong();
  private static Instant now = Instant.parse("2027-01-04T00:00:00Z");

  public static void main(String[] args) throws IOException {
    int vms = args.length > 0 ? Integer.parseInt(args[0]) : 16_000;
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(exchange, vms));
    server.start();
    try {
      var settings = PrometheusSettings.of("http://127.0.0.1:" + server.getAddress().getPort());
      VmUsage usage =
          new PrometheusVmUsage(new PrometheusClient(settings), VmLoadQuery.DEFAULT, () -> now);
      ask("8 days, the first time", usage, Duration.ofDays(8));
      ask("8 days, five minutes later", usage, Duration.ofDays(8));
      ask("the last 10 minutes", usage, Duration.ofMinutes(10));
    } finally {
      server.stop(0);
    }
  }

  private static void ask(String what, VmUsage usage, Duration back) {
    now = now.plusSeconds(300);
    long start = System.nanoTime();
    long given = usage.cores(now.minus(back), now).values().stream().mapToLong(Series::size).sum();
    double seconds = (System.nanoTime() - start) / 1e9;
    System.gc();
    long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    System.out.printf(
        "%-28s %5.1f s, %d queries, %,d samples fetched, %,d given, %d MB of heap%n",
        what, seconds, QUERIES.getAndSet(0), SAMPLES.getAndSet(0), given, heap / 1_000_000);
  }

  private static void answer(HttpExchange exchange, int vms) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    long first = Long.parseLong(form.replaceFirst(".*&start=(\\d+).*", "$1"));
    long last = Long.parseLong(form.replaceFirst(".*&end=(\\d+).*", "$1"));
    byte[] values =
        LongStream.iterate(first, time -> time <= last, time -> time + 300)
            .mapToObj(time -> "[" + time + ",\"" + Math.abs(Math.sin(time)) + "\"]")
            .collect(Collectors.joining(",", "\"values\":[", "]}"))
            .getBytes(UTF_8);
    QUERIES.incrementAndGet();
    SAMPLES.addAndGet(vms * ((last - first) / 300 + 1));
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = exchange.getResponseBody()) {
      body.write("{\"status\":\"success\",\"data\":{\"result\":[".getBytes(UTF_8));
      for (int vm = 0; vm < vms; vm++) {
        String labels = "{\"metric\":{\"instance_id\":\"vm-" + vm + "\"},";
        body.write(((vm == 0 ? "" : ",") + labels).getBytes(UTF_8));
        body.write(values);
      }
      body.write("]}}".getBytes(UTF_8));
    }
  }
}
