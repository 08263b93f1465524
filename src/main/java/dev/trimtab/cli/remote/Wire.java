package dev.trimtab.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** HTTP that follows no redirect. HttpURLConnection starts much sooner than HttpClient. */
record Wire(Address address, Duration timeout) {
  private static final int LARGEST_ANSWER = 128 << 20;

  /** Whatever came back. */
  record Reply(int status, String body) {}

  Wire waitingLonger(Duration by) {
    return new Wire(address, timeout.plus(by));
  }

  Reply send(String method, String path, Optional<String> login, Optional<String> json) {
    try {
      var http = (HttpURLConnection) URI.create(address + path).toURL().openConnection();
      http.setInstanceFollowRedirects(false);
      http.setConnectTimeout((int) timeout.toMillis());
      http.setReadTimeout((int) timeout.toMillis());
      http.setRequestMethod(method);
      http.setRequestProperty("Accept", "application/json");
      login.ifPresent(value -> http.setRequestProperty("Authorization", value));
      if (json.isPresent()) {
        write(http, json.get().getBytes(UTF_8));
      }
      return read(http);
    } catch (HttpRetryException e) {
      return new Reply(e.responseCode(), "");
    } catch (IOException e) {
      boolean mayHaveActed = !method.equals("GET") && !(e instanceof ConnectException);
      throw new Failure(
          Exit.UNREACHABLE,
          explain(e) + (mayHaveActed ? " It may have acted, so look before you try again." : ""));
    }
  }

  /** A body of fixed length is never sent a second time behind the caller's back. */
  private static void write(HttpURLConnection http, byte[] body) throws IOException {
    http.setRequestProperty("Content-Type", "application/json");
    http.setDoOutput(true);
    http.setFixedLengthStreamingMode(body.length);
    try (OutputStream out = http.getOutputStream()) {
      out.write(body);
    }
  }

  private static Reply read(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    try (InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      return new Reply(
          status, body == null ? "" : new String(body.readNBytes(LARGEST_ANSWER), UTF_8));
    }
  }

  private String explain(IOException failure) {
    if (failure instanceof SocketTimeoutException) {
      return "%s did not answer within %d s. Check the server, or raise --timeout."
          .formatted(address, timeout.toSeconds());
    }
    if (failure instanceof ConnectException || failure instanceof UnknownHostException) {
      return "No server answers at %s. Start one with `trimtab serve`, or set --server."
          .formatted(address);
    }
    if (failure instanceof SSLException) {
      return "TLS with %s failed (%s). Check that it speaks https, and that Java trusts its certificate."
          .formatted(address, failure.getMessage());
    }
    return "The call to %s broke off (%s). Check --server, and that Trimtab runs there."
        .formatted(address, failure.getMessage());
  }
}
