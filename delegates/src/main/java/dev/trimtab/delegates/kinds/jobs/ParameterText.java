package dev.trimtab.delegates.kinds.jobs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The variable {@code parameters}: a list such as {@code layer=roads,zoom=12}, or a JSON object.
 */
final class ParameterText {
  private static final JsonFactory JSON = new JsonFactory();

  private ParameterText() {}

  static Map<String, String> parse(String text) {
    Map<String, String> values = new HashMap<>();
    BiConsumer<String, String> add =
        (name, value) -> {
          if (values.put(name, value) != null) {
            throw Refusal.invalid("The parameter '" + name + "' is given twice. Keep one.");
          }
        };
    if (text.startsWith("{")) {
      readObject(text, add);
    } else {
      readList(text, add);
    }
    return values;
  }

  private static void readList(String text, BiConsumer<String, String> add) {
    for (String pair : text.split(",", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw misshapen();
      }
      add.accept(parts[0].strip(), parts[1].strip());
    }
  }

  /** By token, so that the number 1.10 reaches the command as it was written. */
  private static void readObject(String text, BiConsumer<String, String> add) {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (!value.isScalarValue() || value == JsonToken.VALUE_NULL) {
          throw misshapen();
        }
        add.accept(name, json.getText());
      }
      if (json.nextToken() != null) {
        throw misshapen();
      }
    } catch (IOException e) {
      throw misshapen();
    }
  }

  private static Refusal misshapen() {
    return Refusal.invalid(
        "The variable 'parameters' must be like layer=roads,zoom=12 or, where a value has a comma,"
            + " like {\"layer\": \"roads,rails\"}.");
  }
}
