package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A start whose JSON is not what Camunda takes. */
@ExtendWith(RunningServer.class)
class MisshapenBodyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"variables": {"cluster": "demo"}} | 'variables.cluster' must be an object such as {"value": "demo"}
          {"variables": {"days": 7}}         | 'variables.days' must be an object such as
          {"variables": ["cluster"]}         | 'variables' does not have the shape
          {"variables": {"f": {"type": "File", "value": "YQ=="}}} | 'variables.f' is a File, so it needs
          {"variables": {"f": {"type": "File", "valueInfo": {"filename": "a"}}}} | 'variables.f' is a File
          ["demo"]                           | The body does not have the shape
          """)
  void theReplyNamesTheCause(String body, String message) {
    Client.Reply reply =
        as("pipeline")
            .post("/engine-rest/process-definition/key/right-size-containers/start", body);

    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.get("message")).startsWith(message);
  }
}
