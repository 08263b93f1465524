package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import nom.tam.fits.HeaderCard;

/** FITS allows printable ASCII alone, in headers and in tables. */
final class FitsText {
  private FitsText() {}

  /** For text from a file: what FITS does not allow becomes a question mark. */
  static String printable(String text) {
    return HeaderCard.sanitize(text);
  }

  /** For a user's text, which should stay recoverable: other bytes are escaped as in a URL. */
  static String escaped(String text) {
    var safe = new StringBuilder();
    for (byte code : text.getBytes(UTF_8)) {
      if (code != '%' && HeaderCard.isValidChar((char) code)) {
        safe.append((char) code);
      } else {
        safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits(code));
      }
    }
    return safe.toString();
  }
}
