import dev.trimtab.connectors.fits.GeneratedObservation;
import java.nio.file.Path;

/** Writes a noisy observation of an object to each of the files: OBJECT FILE... */
class Observations {
  public static void main(String[] arguments) {
    for (int i = 1; i < arguments.length; i++) {
      new GeneratedObservation(i)
          .object(arguments[0])
          .bothPolarisations()
          .flaw(GeneratedObservation.Flaw.NOISY)
          .write(Path.of(arguments[i]));
    }
  }
}
