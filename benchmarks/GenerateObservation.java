import dev.trimtab.connectors.fits.GeneratedObservation;
import java.nio.file.Path;

/** Writes a raw observation of about so many megabytes: GenerateObservation FILE MEGABYTES. */
public final class GenerateObservation {
  public static void main(String[] args) {
    int megabytes = Integer.parseInt(args[1]);
    // An integration of both scans, both polarisations and both diode phases is 1 MB.
    new GeneratedObservation(1)
        .channels(32_768)
        .bothPolarisations()
        .integrations(Math.min(megabytes, 60))
        .bytes(megabytes * 1_000_000L)
        .write(Path.of(args[0]));
  }
}
