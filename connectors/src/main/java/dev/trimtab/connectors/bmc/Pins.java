package dev.trimtab.connectors.bmc;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Trusts exactly the certificates with these fingerprints, as ssh trusts a host's key. */
final class Pins implements X509TrustManager {
  /** The handshake has proved the very certificate. A BMC's rarely bears the right name. */
  private static final HostnameVerifier PROVED_BY_PIN = (name, session) -> session.isValid();

  private final List<String> fingerprints;
  private final SSLSocketFactory sockets;

  Pins(List<String> fingerprints) {
    this.fingerprints = fingerprints;
    try {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, new TrustManager[] {this}, null);
      sockets = tls.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java has TLS", e);
    }
  }

  void guard(HttpsURLConnection https) {
    https.setSSLSocketFactory(sockets);
    https.setHostnameVerifier(PROVED_BY_PIN);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(chain[0].getEncoded());
      if (!fingerprints.contains(HexFormat.of().formatHex(digest))) {
        throw new CertificateException("Not a pinned certificate");
      }
    } catch (NoSuchAlgorithmException e) {
      throw new CertificateException(e);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException("Only servers are pinned");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
