package dev.trimtab.connectors.calls;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The way to the server: through which proxy, and trusting which CAs. */
public final class Route {
  private final Optional<URI> proxy;

  // One of each for all requests, or none could reuse a connection.
  private final Optional<SSLSocketFactory> tls;
  private final Optional<Authenticator> proxyLogin;

  /**
   * @param caFile PEM certificates to trust in place of Java's own
   * @param caSetting names it in messages, such as "the ca-file of Prometheus"
   */
  public Route(URI server, Proxies proxies, Optional<String> caFile, String caSetting) {
    proxy = proxies.to(server);
    tls =
        caFile
            .filter(file -> "https".equals(server.getScheme()))
            .map(file -> trusting(file, caSetting));
    proxyLogin = proxy.map(URI::getUserInfo).map(Route::forProxyAlone);
  }

  /** For an address on this server. */
  public HttpURLConnection open(URI address) throws IOException {
    Proxy through = proxy.map(Route::at).orElse(Proxy.NO_PROXY);
    var http = (HttpURLConnection) address.toURL().openConnection(through);
    proxyLogin.ifPresent(http::setAuthenticator);
    if (http instanceof HttpsURLConnection https) {
      tls.ifPresent(https::setSSLSocketFactory);
    }
    return http;
  }

  /** A sentence to follow a failure, if the proxy may be its cause. */
  public String caveat() {
    return proxy
        .map(
            one ->
                " It was asked through the proxy %s:%d; NO_PROXY goes around that."
                    .formatted(one.getHost(), one.getPort()))
        .orElse("");
  }

  private static Proxy at(URI proxy) {
    return new Proxy(
        Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort()));
  }

  private static Authenticator forProxyAlone(String login) {
    String[] pair = login.split(":", 2);
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return getRequestorType() == RequestorType.PROXY
            ? new PasswordAuthentication(pair[0], (pair.length > 1 ? pair[1] : "").toCharArray())
            : null;
      }
    };
  }

  private static SSLSocketFactory trusting(String caFile, String caSetting) {
    try (InputStream pem = Files.newInputStream(Path.of(caFile))) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("ca" + trusted.size(), one);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("The file is empty");
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return tls.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw new ClusterUnavailableException(
          "No certificate can be read from %s. Give %s a readable PEM file."
              .formatted(caFile, caSetting));
    }
  }
}
