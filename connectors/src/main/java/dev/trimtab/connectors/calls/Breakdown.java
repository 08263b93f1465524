package dev.trimtab.connectors.calls;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;

/** Why a request for JSON got none. An exception's own message may quote the reply. */
public enum Breakdown {
  NOT_JSON,
  SILENCE,
  UNREACHABLE,
  BAD_CERTIFICATE,
  NO_HANDSHAKE,
  BROKE_OFF;

  public static Breakdown of(IOException e) {
    if (e instanceof JsonProcessingException && !isCutShort(e)) {
      return NOT_JSON;
    }
    if (e instanceof SocketTimeoutException) {
      return SILENCE;
    }
    if (e instanceof UnknownHostException
        || e instanceof ConnectException
        || e instanceof NoRouteToHostException) {
      return UNREACHABLE;
    }
    if (e.getCause() instanceof CertificateException) {
      return BAD_CERTIFICATE;
    }
    return e instanceof SSLException && !(e.getCause() instanceof IOException)
        ? NO_HANDSHAKE
        : BROKE_OFF;
  }

  private static boolean isCutShort(IOException e) {
    return e instanceof JsonEOFException || String.valueOf(e.getMessage()).contains("end-of-input");
  }
}
