package dev.trimtab.delegates.engine.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.tables.TableWriter;
import dev.trimtab.delegates.loop.Patches;
import dev.trimtab.delegates.loop.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A plan's actions as files. */
final class Downloads {
  private static final MathContext DIGITS = new MathContext(9);

  private record Figure(String heading, double amount) {}

  private Downloads() {}

  /** Each saving and each risk that any of the actions has gets a column. */
  static byte[] csv(List<JournalEntry> entries) throws IOException {
    TableWriter<JournalEntry> table =
        new TableWriter<JournalEntry>()
            .number("number", entry -> BigDecimal.valueOf(entry.number()))
            .number("wave", entry -> BigDecimal.valueOf(entry.action().wave()))
            .text("target", JournalEntry::target)
            .text("before", entry -> entry.action().beforeText())
            .text("after", entry -> entry.action().afterText())
            .text("why", entry -> entry.action().why())
            .text("state", entry -> entry.state().toString())
            .text("risk", entry -> PlanView.riskOf(entry.action()).orElse(""));
    entries.stream()
        .flatMap(Downloads::figures)
        .map(Figure::heading)
        .distinct()
        .forEach(heading -> table.numberIfAny(heading, amountOf(heading)));
    StringWriter text = new StringWriter();
    table.writeCsv(entries, text);
    return text.toString().getBytes(UTF_8);
  }

  static byte[] zip(Patches patches) throws IOException {
    if (patches.files().isEmpty()) {
      throw Refusal.invalid("None of these actions has a target whose name allows a patch.");
    }
    Map<String, String> files = new TreeMap<>(patches.files());
    if (!patches.leftOut().isEmpty()) {
      files.put(
          "left-out.txt",
          "The names of these targets allow no patch:\n"
              + String.join("\n", patches.leftOut())
              + "\n");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static Function<JournalEntry, Optional<BigDecimal>> amountOf(String heading) {
    return entry ->
        figures(entry)
            .filter(figure -> figure.heading().equals(heading))
            .findFirst()
            .map(figure -> BigDecimal.valueOf(figure.amount()).round(DIGITS));
  }

  private static Stream<Figure> figures(JournalEntry entry) {
    List<Saving> savings = entry.action().promised();
    List<Risk> risks = entry.action().evidence().risks();
    return Stream.concat(
        savings.stream()
            .map(s -> new Figure("Saved " + s.what() + " (" + s.unit() + ")", s.amount())),
        risks.stream().map(risk -> new Figure(risk.what(), risk.amount())));
  }
}
