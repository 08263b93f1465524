package dev.trimtab.connectors.energy;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.FeedFile;
import dev.trimtab.connectors.tables.FeedFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.FileUtils;

/** A table that is fetched anew in each period of {@code refresh}. */
record UrlSource(Endpoint endpoint, Duration refresh, FeedFormat format) implements FeedSource {
  private static final int MOST_BYTES = 32 << 20;

  @Override
  public FeedFile.Recording load(Instant from, Instant to) {
    byte[] table = endpoint.fetch(from, to, MOST_BYTES);
    Path copy = null;
    try {
      // The reader goes through a table twice if its first dates do not show their order.
      copy = Files.createTempFile("trimtab-feed", ".csv");
      return FeedFile.read(Files.write(copy, table), format);
    } catch (BadInputException e) {
      String fault = String.valueOf(e.getMessage()).replace(String.valueOf(copy), "Its table");
      throw endpoint.unavailable(
          endpoint.showsToken(table)
              ? "gave no table, but a reply that repeats the token. Check the token and its url."
              : "cannot be read. " + fault);
    } catch (IOException e) {
      throw new ClusterUnavailableException(
          "The %s feed cannot be saved. Make room in the temporary folder."
              .formatted(format.kind()));
    } finally {
      FileUtils.deleteQuietly(copy == null ? null : copy.toFile());
    }
  }

  @Override
  public String edition(Instant now) {
    return Long.toString(Math.floorDiv(now.getEpochSecond(), refresh.toSeconds()));
  }
}
