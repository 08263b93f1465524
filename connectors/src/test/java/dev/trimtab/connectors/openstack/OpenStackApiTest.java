package dev.trimtab.connectors.openstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.openstack.MockOpenStack.Reply;
import dev.trimtab.connectors.openstack.MockOpenStack.Request;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenStackApiTest {
  private static final String VM = "11111111-2222-4333-8444-555555555555";
  private static final String SERVICES = "/compute/os-services";
  private static final String SERVERS = "/compute/servers";
  private static final Reply NO_SERVICES = new Reply(200, "{'services':[]}");
  private static final VmTemplate TEMPLATE =
      new VmTemplate(
          "ops",
          "1",
          VM,
          "none",
          Optional.empty(),
          List.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  private final MockOpenStack mock = new MockOpenStack();
  private final OpenStackCloud cloud = mock.cloud();

  @AfterEach
  void stop() {
    mock.close();
  }

  /** The mock's tokens last an hour, and its clock is six years behind. */
  @Test
  void aTokenIsKeptAndThenRenewedBeforeItExpires() {
    mock.on(SERVICES, NO_SERVICES);

    for (int minutes : new int[] {0, 30, 25}) {
      mock.now = mock.now.plus(Duration.ofMinutes(minutes));
      cloud.service("a");
    }

    assertThat(mock.requests(SERVICES))
        .extracting(Request::token)
        .containsExactly("token-1", "token-1", "token-2");
  }

  @Test
  void aWriteWithARevokedTokenIsSentOnceMoreWithANewOne() {
    mock.on(SERVERS, new Reply(401, "{}"), new Reply(202, "{}"), new Reply(401, "{}"));

    cloud.create(TEMPLATE, "web", "a", "key");

    assertThatThrownBy(() -> cloud.create(TEMPLATE, "web", "a", "key"))
        .isInstanceOf(ClusterUnavailableException.class)
        .hasMessageContaining("refused the login");
    assertThat(mock.requests(SERVERS))
        .extracting(Request::token)
        .containsExactly("token-1", "token-2", "token-2", "token-3");
  }

  @Test
  void aReadIsTriedAgain() {
    mock.on(SERVICES, new Reply(503, "<html>"), new Reply(200, "{'services':[{'ho"), NO_SERVICES);

    assertThat(cloud.service("a")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 307, 429, 500, 504})
  void aWriteWhoseFateIsUnknownIsNeverRepeated(int status) {
    mock.on(SERVERS, new Reply(status, ""));

    assertThatThrownBy(() -> cloud.create(TEMPLATE, "web", "a", "key"))
        .isInstanceOf(ClusterUnavailableException.class);
    assertThat(mock.requests(SERVERS)).hasSize(1);
    assertThat(mock.requests("/elsewhere")).isEmpty();
  }

  @Test
  void aRefusalHasNovasWordsButNoSecret() {
    mock.on(
        SERVERS,
        new Reply(
            403,
            "{'forbidden':{'message':'Quota exceeded\\nfor token-1 "
                + MockOpenStack.SECRET
                + "'}}"));

    assertThatThrownBy(() -> cloud.create(TEMPLATE, "web", "a", "key"))
        .isInstanceOf(CloudRefusal.class)
        .hasMessage("Nova refused to create the VM (403: Quota exceeded for *** ***).");
  }

  @Test
  void pagesAreAskedOfTheServiceWhereverTheirLinksPoint() {
    try (MockOpenStack other = new MockOpenStack()) {
      String first =
          "{'servers':[{'name':'a'}],'servers_links':[{'rel':'next','href':'%s/compute/servers?limit=1&marker=%s'}]}"
              .formatted(other.url(), VM);
      mock.on(
          SERVERS,
          request ->
              new Reply(
                  200,
                  request.query().endsWith("marker=" + VM) ? "{'servers':[{'name':'b'}]}" : first));

      assertThat(cloud.vmNames(TEMPLATE)).containsExactlyInAnyOrder("a", "b");
      assertThat(other.requests("/")).isEmpty();

      mock.on(SERVERS, first);
      assertThatThrownBy(() -> cloud.vmNames(TEMPLATE)).hasMessageContaining("cannot be followed");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "200, <html>Log in, other than JSON",
    "200, {}, lacks a readable",
    "403, {}, admin role",
    "406, {}, Train",
    "302, {}, redirects"
  })
  void theProbeNamesWhatIsWrong(int status, String body, String words) {
    mock.on("/placement/resource_providers", "{'resource_providers':[]}");
    mock.on(SERVICES, new Reply(status, body));

    assertThat(cloud.probe())
        .matches(reading -> !reading.healthy())
        .extracting(Reading::detail)
        .asString()
        .contains(words);
  }

  @Test
  void silenceEndsACallAtItsTimeOut() {
    mock.on(
        "/v3/auth/tokens",
        request -> {
          LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
          return MockOpenStack.HANG_UP;
        });
    var hasty =
        mock.cloud(
            new OpenStackSettings(
                null, null, mock.url(), "id", "secret", null, null, null, Duration.ofMillis(100)));

    assertThat(hasty.probe().detail()).contains("did not answer in time");
  }

  @Test
  void textThatIsNoIdReachesNoPath() {
    assertThat(cloud.server("detail")).isEmpty();
    cloud.delete("../flavors/1");

    assertThat(mock.requests("/")).isEmpty();
  }

  @Test
  void aNovaThatGivesNoCauseStillNamesTheRequest() {
    String actions = SERVERS + "/" + VM + "/os-instance-actions";
    mock.on(
        "/compute/os-migrations",
        "{'migrations':[{'id':7,'instance_uuid':'%s','status':'error','source_compute':'a','created_at':'2026-03-08T11:00:01.000000'}]}"
            .formatted(VM));
    mock.on(
        actions,
        """
        {'instanceActions':[{'action':'live-migration','request_id':'req-later','start_time':'2026-03-08T11:05:00.000000'},
          {'action':'live-migration','request_id':'req-it','start_time':'2026-03-08T11:00:00.000000'}]}\
        """);
    mock.on(actions + "/req-it", new Reply(406, "{}"));

    assertThat(cloud.migrations(VM).get(0).cause())
        .contains("Nova gives no cause. Look for req-it in its logs, on a first.");
  }
}
