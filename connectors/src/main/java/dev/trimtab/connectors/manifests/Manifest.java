package dev.trimtab.connectors.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Workloads that may be deployed. The text is read once, into the objects that are vetted, shown
 * and sent, so no other parser can come to another view of it.
 */
public record Manifest(List<NewWorkload> workloads) {
  public static final int MAX_BYTES = 1 << 20;
  static final int MAX_WORKLOADS = 500;
  static final int MAX_PODS = 5_000;

  public Manifest {
    workloads = List.copyOf(workloads);
  }

  /** A file's content, which is UTF-8, or UTF-16 with a byte order mark. */
  public static String text(byte[] file) {
    checkSize(file.length);
    try {
      return IOUtils.toString(new UnicodeReader(new ByteArrayInputStream(file)));
    } catch (IOException e) {
      throw new BadInputException("The manifest is not UTF-8 text. Save it as UTF-8.");
    }
  }

  /**
   * Reads YAML or JSON.
   *
   * @param namespace for the workloads that name none
   * @param allowed whether workloads may be deployed in a namespace
   * @throws BadInputException naming the document and the line of the first fault, and its remedy
   */
  public static Manifest read(String text, Optional<String> namespace, Predicate<String> allowed) {
    checkSize(text.getBytes(UTF_8).length);
    List<NewWorkload> workloads = new ArrayList<>();
    Set<String> names = new HashSet<>();
    long pods = 0;
    for (Part object : Documents.read(text).stream().flatMap(Manifest::objects).toList()) {
      if (workloads.size() == MAX_WORKLOADS) {
        throw object.refusal("a manifest may hold %d workloads. Split it.", MAX_WORKLOADS);
      }
      NewWorkload workload = Vetting.vet(object, namespace, allowed);
      if (!names.add(workload.path())) {
        throw object.at("metadata", "name").fault("is that of an earlier workload. Rename one.");
      }
      pods += workload.replicas();
      if (pods > MAX_PODS) {
        throw object
            .at("spec", "replicas")
            .fault("brings the manifest to over %d pods. Deploy fewer at once.", MAX_PODS);
      }
      workloads.add(workload);
    }
    if (workloads.isEmpty()) {
      throw new BadInputException("The manifest is empty. Give a Deployment or a StatefulSet.");
    }
    Manifest manifest = new Manifest(workloads);
    if (manifest.text().getBytes(UTF_8).length > MAX_BYTES) {
      throw new BadInputException(
          "As JSON, with its aliases spelled out, the manifest is larger than 1 MiB. Split it.");
    }
    return manifest;
  }

  /** The objects as they will be created. It reads back as the same manifest. */
  public String text() {
    return workloads.stream()
        .map(workload -> workload.object().toString() + "\n")
        .collect(Collectors.joining());
  }

  public int pods() {
    return workloads.stream().mapToInt(NewWorkload::replicas).sum();
  }

  private static Stream<Part> objects(Part document) {
    boolean list = document.at("kind").text().endsWith("List");
    return list && document.at("items").json().isArray()
        ? document.at("items").children().flatMap(Manifest::objects)
        : Stream.of(document);
  }

  private static void checkSize(int bytes) {
    if (bytes > MAX_BYTES) {
      throw new BadInputException("The manifest is larger than 1 MiB. Split it.");
    }
  }
}
