package dev.trimtab.connectors.fits;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nom.tam.fits.Header;
import nom.tam.fits.HeaderCard;

/** An output's primary header: what made it, when, with which options and from which files. */
record Provenance(Instant when, String telescope, Map<String, String> settings) {
  private static final String MARK = "TTCALIB";
  private static final int HISTORY_WIDTH = 71;
  private static final String INDENT = "  ";

  /** Whether a calibration wrote this primary header. */
  static boolean marks(Header primary) {
    return primary.getBooleanValue(MARK);
  }

  /** Their number does not depend on the checksums, which are known last. */
  List<HeaderCard> cards(List<Calibration.Input> inputs) {
    var date = LocalDateTime.ofInstant(when.truncatedTo(ChronoUnit.SECONDS), ZoneOffset.UTC);
    var cards = new ArrayList<HeaderCard>();
    cards.add(new HeaderCard("DATE", DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date), "UTC"));
    cards.add(new HeaderCard("CREATOR", creator()));
    if (!telescope.isEmpty() && telescope.length() <= HeaderCard.MAX_STRING_VALUE_LENGTH / 2) {
      cards.add(new HeaderCard("TELESCOP", telescope));
    }
    cards.add(new HeaderCard(MARK, true, "the spectra are calibrated"));
    history("Calibrated by " + creator(), cards);
    settings.forEach((name, value) -> history(name + " = " + value, cards));
    for (Calibration.Input input : inputs) {
      history("Input " + input.name() + ", " + input.bytes() + " bytes", cards);
      history("SHA256 " + input.sha256(), cards);
    }
    return cards;
  }

  private static String creator() {
    String version = Provenance.class.getPackage().getImplementationVersion();
    return "Trimtab " + Objects.requireNonNullElse(version, "(unpackaged build)");
  }

  /** A long line goes on, indented, in further cards. */
  private static void history(String line, List<HeaderCard> cards) {
    String rest = FitsText.escaped(line);
    while (rest.length() > HISTORY_WIDTH) {
      cards.add(HeaderCard.createHistoryCard(rest.substring(0, HISTORY_WIDTH)));
      rest = INDENT + rest.substring(HISTORY_WIDTH);
    }
    cards.add(HeaderCard.createHistoryCard(rest));
  }
}
