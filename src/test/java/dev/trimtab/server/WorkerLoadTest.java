package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.load.HttpLoadLink;
import dev.trimtab.connectors.load.LoadLink;
import dev.trimtab.connectors.load.LoadReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(RunningServer.class)
class WorkerLoadTest {
  private static final String PATH = "/api/worker-load";

  @Test
  void aFileHasNoRoomOnceWorkLikeItTookMoreThanTheWorkersRequest()
      throws IOException, InterruptedException {
    String password = as("worker").login().orElseThrow().substring("worker:".length());
    LoadLink link = new HttpLoadLink(RunningServer.address(), "worker", password);
    Map<String, String> heavy = Map.of("FRONTEND", "wide");
    assertThat(link.hasRoomFor(heavy)).isTrue();

    link.report(new LoadReport("one", 15, 3, 3L << 30, List.of(heavy)));
    link.report(new LoadReport("one", 15, 3, 1L << 20, List.of()));

    assertThat(link.hasRoomFor(heavy)).isFalse();
  }

  @Test
  void onlyWorkersMayPost() {
    assertThat(as("pipeline").post(PATH, "{}").status()).isEqualTo(403);
    assertThat(as("operator").post(PATH + "/room", "{'tags':{}}").status()).isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{'worker':'w','seconds':15,'cpuSeconds':-1,'peakBytes':1,'kinds':[]}",
        "{'worker':'w','seconds':15,'cpuSeconds':1,'peakBytes':1,'kinds':[{'A':null}]}"
      })
  void nonsenseIsRefused(String body) {
    assertThat(as("worker").post(PATH, body).status()).isEqualTo(400);
  }

  @Test
  void aLargeBodyIsRefused() {
    assertThat(as("worker").post(PATH, " ".repeat(70_000) + "{}").text()).contains("64 KiB");
  }
}
