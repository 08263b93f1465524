import dev.trimtab.connectors.fits.GeneratedObservation;
import java.nio.file.Path;

/** Writes COUNT small observations into FOLDER, for worker_soak.py. */
public final class SmallObservations {
  public static void main(String[] args) {
    for (int seed = 0; seed < Integer.parseInt(args[1]); seed++) {
      new GeneratedObservation(seed).write(Path.of(args[0], "obs-%06d.fits".formatted(seed)));
    }
  }
}
