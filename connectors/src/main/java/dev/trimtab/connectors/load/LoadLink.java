package dev.trimtab.connectors.load;

import java.io.IOException;
import java.util.Map;

/** The server, as a {@link LoadMeter} sees it. */
public interface LoadLink {
  void report(LoadReport report) throws IOException, InterruptedException;

  /** Whether the workers' requests cover what work of this kind took before. */
  boolean hasRoomFor(Map<String, String> kind) throws IOException, InterruptedException;
}
