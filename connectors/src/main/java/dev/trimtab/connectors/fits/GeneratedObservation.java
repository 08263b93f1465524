package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.files.Drafts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Writes a raw observation of one spectral line, as the Green Bank Telescope would record it: with
 * a bandpass, Doppler tracking, an atmosphere, the dish's gain and radiometer noise. The same
 * choices give the same bytes.
 *
 * <pre>{@code new GeneratedObservation(7).switching(Switching.NOD).line(2, -40).write(file);}</pre>
 */
public final class GeneratedObservation {
  /** The 6 cm line of formaldehyde, in Hz. */
  public static final double FORMALDEHYDE = 4_829_659_400.0;

  /** In kelvin. Without a diode it must be given to the calibration. */
  public static final double TSYS = 20;

  /** The zenith opacity. */
  public static final double TAU = 0.01;

  /** How the source is compared with empty sky. */
  public enum Switching {
    ON_OFF,
    OFF_ON,
    NOD
  }

  /** What is wrong with the data. */
  public enum Flaw {
    NONE,
    /** Five times the noise that the radiometer equation allows: doubtful. */
    NOISY,
    /** A carrier that comes and goes in a few channels, which flagging removes. */
    INTERFERENCE,
    /** The diode adds nothing, so the data cannot be calibrated without a given Tsys. */
    DEAD_DIODE
  }

  final long seed;
  Switching switching = Switching.ON_OFF;
  Flaw flaw = Flaw.NONE;
  boolean diode = true;
  int channels = 1024;
  int integrations = 2;
  int pairs = 1;
  int polarisations = 1;
  int firstScan = 1;
  double peakJy = 2;
  double velocityKmS = 12;
  double restHz = FORMALDEHYDE;
  String object = "GENERATED";
  String frontend = "Rcvr4_6";
  String project;
  Instant start;

  /** Each seed has its own noise, project and day. */
  public GeneratedObservation(long seed) {
    this.seed = seed;
    project = "GENERATED_" + seed;
    start = Instant.parse("2024-01-01T06:00:00Z").plus(Duration.ofDays(Math.floorMod(seed, 366)));
  }

  public GeneratedObservation switching(Switching switching) {
    this.switching = switching;
    return this;
  }

  public GeneratedObservation flaw(Flaw flaw) {
    this.flaw = flaw;
    return this;
  }

  public GeneratedObservation diode(boolean fires) {
    this.diode = fires;
    return this;
  }

  /** The band is 1.5625 MHz wide however many there are: 97 km/s for formaldehyde. */
  public GeneratedObservation channels(int channels) {
    this.channels = positive(channels);
    return this;
  }

  /** Of each scan. */
  public GeneratedObservation integrations(int integrations) {
    this.integrations = positive(integrations);
    return this;
  }

  public GeneratedObservation pairs(int pairs) {
    this.pairs = positive(pairs);
    return this;
  }

  public GeneratedObservation bothPolarisations() {
    this.polarisations = 2;
    return this;
  }

  /** As many pairs as come nearest to this size, given the choices so far. */
  public GeneratedObservation bytes(long size) {
    return pairs((int) Math.max(1, Math.round((double) size / RawScans.bytesOfAPair(this))));
  }

  /** A Gaussian line 3 km/s wide at half its peak, at a radio velocity in the LSRK. */
  public GeneratedObservation line(double peakJy, double velocityKmS) {
    this.peakJy = peakJy;
    this.velocityKmS = velocityKmS;
    return this;
  }

  public GeneratedObservation receiver(String frontend, double restHz) {
    this.frontend = frontend;
    this.restHz = restHz;
    return this;
  }

  public GeneratedObservation object(String name) {
    this.object = name;
    return this;
  }

  public GeneratedObservation session(String project, Instant start, int firstScan) {
    this.project = project;
    this.start = start;
    this.firstScan = firstScan;
    return this;
  }

  /** Writes the file whole or not at all, and returns it. */
  public Path write(Path file) {
    try (var drafts = new Drafts(List.of())) {
      drafts.claim(file);
      try (var writer = new FitsWriter(drafts.begin(file), List.of())) {
        new RawScans(this, writer).write();
        writer.finish(List.of());
      }
      drafts.publish();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(file + ": cannot write it: " + e.getMessage(), e);
    }
  }

  private static int positive(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("A count must be at least 1, got " + count);
    }
    return count;
  }
}
