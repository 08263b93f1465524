package dev.trimtab.connectors.openstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenStackLoginTest {
  private final MockOpenStack mock = new MockOpenStack();
  @TempDir private Path folder;

  @AfterEach
  void stop() {
    mock.close();
  }

  @Test
  void secureYamlIsLaidOverCloudsYamlAndEveryValueIsText() throws IOException {
    Files.writeString(folder.resolve("secure.yaml"), "clouds: {lab: {auth: {password: 0123}}}");
    mock.on("/west/compute/os-services", "{'services':[]}");

    cloud(
            """
            shared: &shared {region_name: west, interface: internalURL}
            clouds:
              lab:
                <<: *shared
                auth: {auth_url: "URL/v3/", username: no, password: old, user_domain_name: Staff, project_id: 1e3}
            """)
        .service("a");

    assertThat(Json.MAPPER.readTree(mock.requests("/v3").get(0).body()))
        .isEqualTo(
            Json.MAPPER.readTree(
                """
                {"auth": {"scope": {"project": {"id": "1e3"}}, "identity": {"methods": ["password"],
                  "password": {"user": {"name": "no", "domain": {"name": "Staff"}, "password": "0123"}}}}}\
                """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {clouds: {prod: {}}} | no cloud named lab. It has: prod
          '' | It has: none
          {clouds: {lab: {auth: {password: "hunter2}}} | is not YAML at line 1
          {clouds: {lab: {profile: vexxhost}}} | no auth_url
          {clouds: {lab: {auth: {auth_url: "http://me:hunter2@127.0.0.1"}}}} | with no login
          {clouds: {lab: {auth: {auth_url: "URL", username: me}}}} | no password
          {clouds: {lab: {auth_type: v3oidcpassword, auth: {auth_url: "URL"}}}} | takes password or
          {clouds: {lab: {interface: internal, auth: {CREDENTIAL}}}} | more than one internal endpoint
          {clouds: {lab: {region_name: north, auth: {CREDENTIAL}}}} | east public, east internal, west internal
          """)
  void aFaultyFileIsExplainedWithoutItsSecrets(String yaml, String words) throws IOException {
    String credential =
        "auth_url: \"URL\", application_credential_id: a, application_credential_secret: hunter2";

    assertThat(cloud(yaml.replace("CREDENTIAL", credential)).probe().detail())
        .contains(words)
        .doesNotContain("hunter2");
  }

  @Test
  void aCaFileIsLookedForBesideCloudsYaml() throws IOException {
    String yaml =
        "clouds: {lab: {cacert: ca.pem, auth: {auth_url: '%s'}}}"
            .formatted(mock.url().replace("http", "https"));

    assertThat(cloud(yaml).probe().detail())
        .contains("No certificate can be read from " + folder.resolve("ca.pem"));
  }

  @Test
  void settingsTakeOneWholeLoginAndShowNoSecret() {
    assertThatThrownBy(
            () -> new OpenStackSettings(null, "lab", null, null, null, null, null, null, null))
        .hasMessageContaining("one login");
    assertThatThrownBy(
            () -> new OpenStackSettings("f", "lab", null, null, "hunter2", null, null, null, null))
        .hasMessageContaining("one login");
    assertThatThrownBy(
            () ->
                new OpenStackSettings(
                    "f", "lab", null, null, null, null, null, null, Duration.ofSeconds(30)))
        .hasMessageContaining("at most 20s");
    assertThat(
            new OpenStackSettings(null, null, mock.url(), "id", "hunter2", null, null, null, null))
        .hasToString(mock.url());
  }

  private OpenStackCloud cloud(String yaml) throws IOException {
    Path file =
        Files.writeString(folder.resolve("clouds.yaml"), yaml.replace("\"URL", "\"" + mock.url()));
    return mock.cloud(OpenStackSettings.of(file, "lab"));
  }
}
