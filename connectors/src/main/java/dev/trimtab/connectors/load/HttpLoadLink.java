package dev.trimtab.connectors.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.store.Json;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** Calls {@code /api/worker-load} with a worker's login. */
public final class HttpLoadLink implements LoadLink {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private final String address;
  private final String login;

  /** More tries with a wrong password would lock the user out. */
  private volatile boolean refused;

  /** The server's address is its root, such as {@code http://127.0.0.1:8080}. */
  public HttpLoadLink(URI server, String user, String password) {
    this.address = server.toString().replaceFirst("/$", "") + "/api/worker-load";
    this.login = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  @Override
  public void report(LoadReport report) throws IOException, InterruptedException {
    post("", report);
  }

  @Override
  public boolean hasRoomFor(Map<String, String> kind) throws IOException, InterruptedException {
    return !post("/room", Map.of("tags", kind)).equals("false");
  }

  private String post(String path, Object body) throws IOException, InterruptedException {
    if (refused) {
      throw new IOException("The server has refused the login");
    }
    HttpResponse<String> response =
        client.send(
            HttpRequest.newBuilder(URI.create(address + path))
                .timeout(TIMEOUT)
                .header("Authorization", "Basic " + login)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      refused = true;
    }
    if (response.statusCode() / 100 != 2) {
      throw new IOException("The server answered " + response.statusCode());
    }
    return response.body();
  }
}
