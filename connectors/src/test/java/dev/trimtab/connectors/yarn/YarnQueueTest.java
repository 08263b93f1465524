package dev.trimtab.connectors.yarn;

import static dev.trimtab.connectors.yarn.MockYarn.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.calls.SelfSigned;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.probes.Reading;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failover, logins and faults, which the real server of the contract does not show. */
class YarnQueueTest {
  private static final String ID = "application_1700000000000_000";
  private static final Submission JOB =
      new Submission(
          "k1",
          "tiles",
          List.of("true"),
          1,
          128,
          Duration.ofMinutes(1),
          Optional.empty(),
          Optional.empty());

  private final MockYarn yarn = new MockYarn();
  private final YarnQueue queue = new YarnQueue(YarnSettings.of(yarn.url(), "a&b=c"));

  @AfterEach
  void stop() {
    yarn.close();
  }

  @Test
  void nullListsAreEmptyAndTheUserStaysOneParameter() {
    assertThat(queue.survey()).isEqualTo(new BatchSurvey(List.of(), List.of(), 0));
    assertThat(yarn.requests).allMatch(one -> one.query().endsWith("user.name=a%26b%3Dc"));
  }

  @Test
  void aHostThatIsDownIsListedOnceWithItsSize() {
    String nodes =
        String.join(
            ",",
            node("back", 1, "SHUTDOWN", ""),
            node("back", 2, "RUNNING", "back:8042"),
            node("gone", 1, "REBOOTED", ""),
            node("gone", 2, "LOST", ""),
            node("ill", 1, "UNHEALTHY", "ill:8042"));
    yarn.on("/nodes", 200, "{'nodes':{'node':[%s]}}".formatted(nodes));

    BatchSurvey survey = queue.survey();

    assertThat(yarn.requests.get(1).query()).contains("LOST", "SHUTDOWN", "REBOOTED");
    assertThat(survey.unreadRows()).isZero();
    assertThat(survey.nodes())
        .extracting(one -> one.node().name(), BatchNode::state, one -> one.node().processors())
        .containsExactly(
            tuple("back:8042", BatchNode.State.AWAKE, 8),
            tuple("gone", BatchNode.State.UNAVAILABLE, 8),
            tuple("ill:8042", BatchNode.State.UNAVAILABLE, 8));
  }

  @Test
  void theActiveManagerIsFoundAndFoundAgainAfterAFailover() {
    try (MockYarn second = new MockYarn()) {
      var both = new YarnQueue(settings(List.of(yarn.url(), second.url()), "me", null, null));
      assertThat(both.probe())
          .isEqualTo(Reading.up("Hadoop 3.3.6 is active at " + yarn.url() + "."));

      yarn.standBy();
      both.launch(ID + 1, JOB);
      both.survey();

      assertThat(yarn.paths()).containsExactly("/info", "/apps", "/info");
      assertThat(second.paths()).endsWith("/apps", "/nodes", "/apps");
      second.standBy();
      assertThatThrownBy(both::survey)
          .isInstanceOf(ClusterUnavailableException.class)
          .hasMessageContainingAll(yarn.url() + " is not active", second.url() + " is not active");
    }
  }

  @Test
  void anUnseenIdAwaitsItsLaunchOnlyWhileTheManagerThatGaveItOutRuns() {
    yarn.on("/info", 200, "{'clusterInfo':{'haState':'ACTIVE','id':1700000000000}}");
    assertThat(queue.awaitsLaunch(ID + 1)).isTrue();

    yarn.on("/info", 200, "{'clusterInfo':{'haState':'ACTIVE','id':1700000060000}}");
    assertThat(queue.awaitsLaunch(ID + 1)).isFalse();
  }

  @Test
  void aSilentManagerIsGivenUp() throws IOException {
    try (var silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      List<String> urls = List.of("http://127.0.0.1:" + silent.getLocalPort());
      var hasty = new YarnSettings(urls, "me", null, null, null, Duration.ofMillis(50));

      assertThat(new YarnQueue(hasty).probe().detail()).contains("did not answer in time");
    }
  }

  @Test
  void runningJobsAreFollowedInOneCallAndAnEndedOneByItself() {
    yarn.on("/apps", 200, "{'apps':{'app':[%s,%s]}}".formatted(app(1, "RUNNING"), app(2, "NEW")));
    yarn.on("/apps/" + ID + 3, 200, "{'app':%s}".formatted(app(3, "KILLED")));

    assertThat(queue.follow(List.of(ID + 1, ID + 2, "../info"))).containsOnlyKeys(ID + 1, ID + 2);
    assertThat(queue.follow(List.of(ID + 1, ID + 3))).containsOnlyKeys(ID + 1, ID + 3);

    assertThat(yarn.paths()).containsExactly("/info", "/apps", "/apps", "/apps/" + ID + 3);
  }

  @Test
  void anApplicationThatIsNotUnderstoodIsCountedAndNeverTakenForGone() {
    yarn.on(
        "/apps", 200, "{'apps':{'app':[%s,%s]}}".formatted(app(1, "RUNNING"), app(2, "NAPPING")));

    assertThat(queue.survey().jobs()).hasSize(1);
    assertThat(queue.survey().unreadRows()).isEqualTo(1);
    assertThatThrownBy(() -> queue.follow(List.of(ID + 1, ID + 2)))
        .hasMessageContaining("no readable application");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          404 | <html>No route</html> | failed (404)
          200 | <html>Log in</html>   | something other than JSON
          200 | {}                    | no readable application
          401 | denied                | give a delegation token
          403 | denied                | refused to be read (403)
          503 | busy                  | failed (503)
          """)
  void aFaultIsNamedAndNeverTakenForAJobThatIsGone(int status, String body, String words) {
    yarn.on("/apps/" + ID + 1, status, body);

    assertThatThrownBy(() -> queue.follow(List.of(ID + 1)))
        .isInstanceOf(ClusterUnavailableException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aTokenIsReadAnewAndStaysOutOfMessages(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "first\n");
    var secured = new YarnQueue(settings(List.of(yarn.url()), null, file.toString(), null));
    secured.probe();
    Files.writeString(file, "s3cret\n");
    yarn.on("/apps", 403, error("s3cret may not submit"));

    assertThatThrownBy(() -> secured.launch(ID + 1, JOB))
        .isInstanceOf(BatchRefusal.class)
        .hasMessage("YARN refused to take the job (403: *** may not submit).");
    assertThat(yarn.requests)
        .extracting(MockYarn.Request::token)
        .containsExactly("first", "s3cret");
  }

  @Test
  void aPrivateCaIsTrustedOnlyIfItIsGiven(@TempDir Path folder) throws Exception {
    SelfSigned identity = SelfSigned.in(folder);
    HttpsServer server = HttpsServer.create(MockYarn.anyPort(), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(identity.tls()));
    try (MockYarn secure = new MockYarn(server)) {
      List<String> urls = List.of(secure.url().replace("http:", "https:"));

      assertThat(new YarnQueue(settings(urls, "me", null, null)).probe().detail())
          .contains("Give its CA as ca-file");
      assertThat(
              new YarnQueue(settings(urls, "me", null, identity.ca().toString())).probe().detail())
          .contains("is active");
    }
  }

  @Test
  void settingsTakeAnAddressAsItIsPastedAndShowNoSecret() {
    List<String> pasted = List.of("http://rm1:8088/cluster/", "https://rm2/yarn/ws/v1/cluster");

    assertThat(new YarnSettings(pasted, null, "s3cret", null, null, null))
        .hasToString("http://rm1:8088, https://rm2/yarn");
    assertThatThrownBy(() -> YarnSettings.of("http://me:s3cret@rm1", "me"))
        .hasMessageContaining("with no login")
        .hasMessageNotContaining("s3cret");
    assertThatThrownBy(() -> settings(List.of(), "me", null, null))
        .hasMessageContaining("needs urls");
    assertThatThrownBy(() -> settings(pasted, "me", "file", null))
        .hasMessageContaining("one login");
  }

  private static YarnSettings settings(
      List<String> urls, String user, String tokenFile, String ca) {
    return new YarnSettings(urls, user, null, tokenFile, ca, null);
  }

  /** The scheduler reports nothing used and nothing free on a node that does not run. */
  private static String node(String host, int port, String state, String address) {
    int cores = state.equals("RUNNING") ? 8 : 0;
    return """
    {'id':'%1$s:%2$d','nodeHostName':'%1$s','state':'%3$s','nodeHTTPAddress':'%4$s',
     'usedVirtualCores':0,'availableVirtualCores':%5$d,'usedMemoryMB':0,'availMemoryMB':%6$d,
     'totalResource':{'memory':8192,'vCores':8}}
    """
        .formatted(host, port, state, address, cores, cores * 1024);
  }

  private static String app(int number, String state) {
    return "{'id':'%s%d','state':'%s','startedTime':1700000000000}".formatted(ID, number, state);
  }
}
