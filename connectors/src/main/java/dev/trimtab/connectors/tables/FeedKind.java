package dev.trimtab.connectors.tables;

import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a feed measures, and the units that it comes in. */
public enum FeedKind {
  SOLAR("fraction, %, W, kW, MW, Wh, kWh or MWh"),
  PRICE("per kWh, ct/kWh or per MWh"),
  CARBON("g/kWh, kg/kWh, kg/MWh, t/MWh or lb/MWh");

  /** What a value is once it is scaled. */
  public enum Base {
    SHARE,
    KW,
    KWH,
    PER_KWH
  }

  /** A unit. Only a price names a currency, and not every one. */
  public record Measure(Base base, double scale, Optional<String> currency) {
    private Measure(Base base, double scale) {
      this(base, scale, Optional.empty());
    }
  }

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+|[\\p{Sc}%/]");
  private static final Map<String, Double> KWH = Map.of("kwh", 1.0, "mwh", 1000.0);
  private static final Set<String> CENTS =
      Set.of("ct", "c", "cent", "cents", "¢", "p", "pence", "öre", "øre", "rp");
  private static final Map<String, String> SIGNS = Map.of("€", "EUR", "euro", "EUR", "£", "GBP");
  private static final Map<String, Double> GRAMS =
      Map.of("g", 1.0, "grams", 1.0, "kg", 1e3, "t", 1e6, "lb", 453.59237, "lbs", 453.59237);
  private static final Map<String, Measure> OUTPUT =
      Map.of(
          "fraction", new Measure(Base.SHARE, 1),
          "%", new Measure(Base.SHARE, 0.01),
          "percent", new Measure(Base.SHARE, 0.01),
          "w", new Measure(Base.KW, 1e-3),
          "watts", new Measure(Base.KW, 1e-3),
          "kw", new Measure(Base.KW, 1),
          "mw", new Measure(Base.KW, 1e3),
          "wh", new Measure(Base.KWH, 1e-3),
          "kwh", new Measure(Base.KWH, 1),
          "mwh", new Measure(Base.KWH, 1e3));

  private final String units;

  FeedKind(String units) {
    this.units = units;
  }

  /** For a message. */
  public String units() {
    return units;
  }

  /** The unit that a setting or a heading states: "Belgien [€/MWh]" has 0.001 EUR for a kWh. */
  public Optional<Measure> measureIn(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    List<String> words = WORD.matcher(plain).results().map(MatchResult::group).toList();
    return switch (this) {
      case SOLAR -> output(words);
      case PRICE -> grams(words).isPresent() ? Optional.empty() : price(words);
      case CARBON ->
          energy(words)
              .flatMap(
                  kwh -> grams(words).map(grams -> new Measure(Base.PER_KWH, grams / kwhIn(kwh))));
    };
  }

  /** A unit with a divisor, such as W/m², is no output. */
  private static Optional<Measure> output(List<String> words) {
    for (int at = words.size() - 1; at >= 0; at--) {
      if (OUTPUT.containsKey(words.get(at))) {
        boolean divided = isPer(words, at - 1) || isPer(words, at + 1);
        return divided ? Optional.empty() : Optional.ofNullable(OUTPUT.get(words.get(at)));
      }
    }
    return Optional.empty();
  }

  private static Optional<Measure> price(List<String> words) {
    return energy(words)
        .map(
            kwh -> {
              int at = words.indexOf(kwh) - 1;
              at -= isPer(words, at) ? 1 : 0;
              String money = at < 0 ? "" : words.get(at);
              double scale = (CENTS.contains(money) ? 0.01 : 1) / kwhIn(kwh);
              return new Measure(Base.PER_KWH, scale, currency(money));
            });
  }

  private static Optional<String> currency(String money) {
    String code = SIGNS.getOrDefault(money, money.toUpperCase(Locale.ROOT));
    return Currency.getAvailableCurrencies().stream()
        .map(Currency::getCurrencyCode)
        .filter(code::equals)
        .findAny();
  }

  private static Optional<Double> grams(List<String> words) {
    return words.stream()
        .flatMap(word -> Optional.ofNullable(GRAMS.get(word.replaceFirst("co2.*", ""))).stream())
        .findFirst();
  }

  private static Optional<String> energy(List<String> words) {
    return words.stream().filter(KWH::containsKey).findFirst();
  }

  private static double kwhIn(String energy) {
    return KWH.getOrDefault(energy, Double.NaN);
  }

  private static boolean isPer(List<String> words, int at) {
    return at >= 0 && at < words.size() && Set.of("per", "/").contains(words.get(at));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
