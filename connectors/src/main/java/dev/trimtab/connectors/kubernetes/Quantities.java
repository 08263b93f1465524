package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resource;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Quantities as numbers. Like the scheduler, it rounds up to whole millicores and bytes. */
public final class Quantities {
  /** The exponent is bounded, since 1e999999999 would take minutes to round. */
  private static final Pattern GRAMMAR =
      Pattern.compile(
          "\\+?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d{1,2})?");

  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private Quantities() {}

  public static long millicores(String quantity) {
    return whole(amount(quantity).movePointRight(3));
  }

  public static long bytes(String quantity) {
    return whole(amount(quantity));
  }

  /** Reads {@code {cpu: 250m, memory: 1Gi}}. What is not set is zero. */
  public static Resources resources(JsonNode amounts) {
    return new Resources(
        millicores(amounts.path("cpu").asText("0")), bytes(amounts.path("memory").asText("0")));
  }

  /** Reads a container's {@code resources}, as they are written. */
  public static Size size(JsonNode resources) {
    return new Size(resources(resources.path("requests")), resources(resources.path("limits")));
  }

  /** Whether a pod has all that is written. Defaults may have added to it. */
  public static boolean isIn(Size written, Size pod) {
    return written.requests().or(pod.requests()).equals(pod.requests())
        && written.limits().or(pod.limits()).equals(pod.limits());
  }

  /** As manifests spell it. */
  public static String key(Resource resource) {
    return resource.name().toLowerCase(Locale.ROOT);
  }

  static Optional<Resource> resource(String key) {
    return Stream.of(Resource.values()).filter(resource -> key(resource).equals(key)).findFirst();
  }

  /** In millicores or bytes. */
  static long of(Resource resource, String quantity) {
    return resource == Resource.CPU ? millicores(quantity) : bytes(quantity);
  }

  public static boolean isQuantity(String text) {
    return GRAMMAR.matcher(text).matches();
  }

  /** In cores or bytes, not rounded. */
  static BigDecimal amount(String quantity) {
    if (!isQuantity(quantity)) {
      throw new IllegalArgumentException(
          "\"%s\" is not a quantity such as 250m or 512Mi".formatted(quantity));
    }
    return Quantity.getAmountInBytes(Quantity.parse(quantity));
  }

  private static long whole(BigDecimal amount) {
    return amount.setScale(0, RoundingMode.CEILING).min(LARGEST).longValueExact();
  }
}
