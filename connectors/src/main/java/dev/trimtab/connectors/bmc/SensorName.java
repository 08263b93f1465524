package dev.trimtab.connectors.bmc;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a sensor in watts measures, by the words of its name. A name with any word that is not known
 * here is a part, so an unknown vendor's GPU is never taken for its host.
 */
record SensorName(List<String> words) {
  /** The first five are the host's draw, the best first. */
  enum Meaning {
    /** Sys Power, Node Power: the host's own, even in a shared enclosure. */
    NODE,
    /** Pwr Consumption, Power Meter, Total_Power, POWER_USAGE, Power. */
    TOTAL,
    /** Avg Power. */
    AVERAGE,
    /** PSU Total Input: the supplies' inputs, added up by the BMC. */
    ALL_SUPPLIES,
    /** HSC Input Power: the hot-swap controller that feeds an Open Compute node. */
    HOT_SWAP,
    /** PS1 Input Power, PSU2_PIN. */
    SUPPLY_INPUT,
    /** Power Supply 1, PSU1 Power: one supply, on a side that is not named. */
    SUPPLY,
    SUPPLY_OUTPUT,
    /** Chassis Power: perhaps several hosts. */
    ENCLOSURE,
    PART
  }

  private static final Pattern WORD = Pattern.compile("[a-z]+|\\d+");
  private static final Pattern JOINED =
      Pattern.compile("(power|pwr|input|output|total|system|supply|psu|sys(?!t))");

  private static final Set<String> WATTS =
      words(
          "power pwr pw p w watt watts wattage consumption consump consum cons consumed usage meter"
              + " level reading draw current present instant instantaneous control ctrl vps");
  private static final Set<String> NODE = words("sys system node server host platform blade sled");
  private static final Set<String> TOTAL = words("total tot ttl sum all overall");
  private static final Set<String> AVERAGE = words("avg average");
  private static final Set<String> IN = words("in input pin ac acin");
  private static final Set<String> OUT = words("out output pout dc dcout");
  private static final Set<String> SUPPLY = words("ps psu supply supplies pws pmb pmbus");
  private static final Set<String> HOT_SWAP = words("hsc mb");
  private static final Set<String> ENCLOSURE = words("chassis enclosure encl");
  private static final List<Set<String>> KNOWN =
      List.of(WATTS, NODE, TOTAL, AVERAGE, IN, OUT, SUPPLY, HOT_SWAP, ENCLOSURE);

  /** PSU1_PIn, PwrMeter and SYSPOWER fall into their words, whatever the case. */
  static SensorName of(String name) {
    String spaced = JOINED.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(" $1 ");
    return new SensorName(WORD.matcher(spaced).results().map(MatchResult::group).toList());
  }

  Meaning meaning() {
    if (words.isEmpty() || !words.stream().allMatch(SensorName::isKnown)) {
      return Meaning.PART;
    }
    if (has(OUT)) {
      return has(SUPPLY) && isNumbered() ? Meaning.SUPPLY_OUTPUT : Meaning.PART;
    }
    if (has(ENCLOSURE)) {
      return Meaning.ENCLOSURE;
    }
    if (has(HOT_SWAP)) {
      return words.contains("hsc") && !has(AVERAGE) ? Meaning.HOT_SWAP : Meaning.PART;
    }
    if (isNumbered()) {
      return ofOneAmongSeveral();
    }
    if (has(SUPPLY)) {
      return has(IN) || has(TOTAL) ? Meaning.ALL_SUPPLIES : Meaning.PART;
    }
    if (has(AVERAGE)) {
      return Meaning.AVERAGE;
    }
    return has(NODE) ? Meaning.NODE : Meaning.TOTAL;
  }

  /** The same for one supply's input and output. */
  List<String> numbers() {
    return words.stream().filter(SensorName::isNumber).toList();
  }

  /** Huawei calls its supplies' inputs Power1 and Power2. But P0 Power is a processor. */
  private Meaning ofOneAmongSeveral() {
    if (has(SUPPLY)) {
      return has(IN) ? Meaning.SUPPLY_INPUT : Meaning.SUPPLY;
    }
    if (has(IN) && !has(NODE) && !words.contains("p")) {
      return Meaning.SUPPLY_INPUT;
    }
    return words.size() == 2 && words.get(0).equals("power") ? Meaning.SUPPLY : Meaning.PART;
  }

  private boolean isNumbered() {
    return !numbers().isEmpty();
  }

  private boolean has(Set<String> some) {
    return words.stream().anyMatch(some::contains);
  }

  private static boolean isKnown(String word) {
    return isNumber(word) || KNOWN.stream().anyMatch(some -> some.contains(word));
  }

  private static boolean isNumber(String word) {
    return Character.isDigit(word.charAt(0));
  }

  private static Set<String> words(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }
}
