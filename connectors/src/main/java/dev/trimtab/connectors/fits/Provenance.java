package dev.trimtab.connectors.fits;

import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nom.tam.fits.Header;
import nom.tam.fits.HeaderCard;

/** An output's primary header: what made it, when, with which options and from which files. */
record Provenance(Instant when, String telescope, Map<String, String> settings) {
  private static final String MARK = "TTCALIB";
  private static final int HISTORY_WIDTH = 71;

  /** The header is written before the skips are known, so they have a fixed room. */
  private static final int SKIP_CARDS = 36;

  private static final String INDENT = "  ";

  /** Whether a calibration wrote this primary header. */
  static boolean marks(Header primary) {
    return primary.getBooleanValue(MARK);
  }

  /** Their number does not depend on the checksums or the skips, which are known last. */
  List<HeaderCard> cards(List<Calibration.Input> inputs, List<Skip> skips, List<Path> files) {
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
    cards.addAll(skipCards(skips, files));
    return cards;
  }

  /** Losses come first. Files go by their names alone, as the output may be passed on. */
  private static List<HeaderCard> skipCards(List<Skip> skips, List<Path> files) {
    var cards = new ArrayList<HeaderCard>();
    List<String> folders =
        files.stream()
            .filter(file -> file.getParent() != null)
            .map(file -> file.getParent() + File.separator)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    for (Skip skip : skips.stream().sorted(Comparator.comparing(one -> !one.loss())).toList()) {
      String line = "Skipped " + skip;
      for (String folder : folders) {
        line = line.replace(folder, "");
      }
      history(line, cards);
    }
    if (cards.size() > SKIP_CARDS) {
      cards.subList(SKIP_CARDS - 1, cards.size()).clear();
      history("More was skipped than fits here.", cards);
    }
    while (cards.size() < SKIP_CARDS) {
      cards.add(HeaderCard.createCommentStyleCard("", ""));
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
