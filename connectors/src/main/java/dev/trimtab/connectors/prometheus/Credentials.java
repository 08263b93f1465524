package dev.trimtab.connectors.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.calls.TokenFile;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;

/** How Trimtab proves who it is. */
final class Credentials {
  private Credentials() {}

  /** The header's value. A token's file is read each time, since Kubernetes rotates it. */
  static Optional<String> authorization(PrometheusSettings settings) {
    if (settings.user() != null) {
      String pair = settings.user() + ":" + Objects.requireNonNullElse(settings.password(), "");
      return Optional.of("Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
    return Optional.ofNullable(settings.tokenFile())
        .map(file -> TokenFile.read(file, "Prometheus"))
        .or(() -> Optional.ofNullable(settings.token()))
        .map(token -> "Bearer " + token);
  }
}
