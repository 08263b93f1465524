package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.Writer;
import org.apache.commons.io.IOUtils;

/** The Mustache templates that lie beside these classes, and the files that they take in. */
final class Templates {
  private Templates() {}

  static void fill(String template, Record values, Writer out) throws IOException {
    String source = resource("/dev/trimtab/cli/" + template + ".mustache");
    out.write(Mustache.compiler().compile(source).execute(values));
  }

  static String resource(String name) throws IOException {
    return IOUtils.resourceToString(name, UTF_8);
  }
}
