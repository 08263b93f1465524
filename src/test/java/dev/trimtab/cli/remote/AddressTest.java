package dev.trimtab.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only parses: nothing is looked up or called. */
class AddressTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"http://127.0.0.1:1", "http://localhost", "http://[::1]:1", "https://a.test/b"})
  void loopbackAndTlsMayHaveThePassword(String url) {
    assertThat(Address.parse(url + "/", false)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://a.test", "http://127.0.0.1.a.test", "HTTP://192.0.2.1"})
  void plainHttpToAnotherMachineMustBeAskedFor(String url) {
    assertThatThrownBy(() -> Address.parse(url, false)).hasMessageContaining("--allow-plain-http");
    assertThat(Address.parse(url, true)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://me:secret@a.test", "localhost:8080", "secret word", ""})
  void aMalformedAddressIsNotRepeated(String url) {
    assertThatThrownBy(() -> Address.parse(url, true))
        .hasMessageContaining("https://HOST:PORT")
        .hasMessageNotContaining("secret");
  }
}
