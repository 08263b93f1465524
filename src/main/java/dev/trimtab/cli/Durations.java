package dev.trimtab.cli;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import dev.trimtab.connectors.tables.Spans;
import java.io.IOException;
import java.time.Duration;

/** Reads the durations of a settings file. */
final class Durations extends JsonDeserializer<Duration> {
  @Override
  public Duration deserialize(JsonParser parser, DeserializationContext context)
      throws IOException {
    String text = parser.getText();
    return Spans.parse(text)
        .orElseThrow(() -> context.weirdStringException(text, Duration.class, "not a duration"));
  }
}
