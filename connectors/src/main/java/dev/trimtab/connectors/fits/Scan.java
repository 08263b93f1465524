package dev.trimtab.connectors.fits;

import java.util.Optional;

/**
 * What all rows of a scan share.
 *
 * @param stamp its TIMESTAMP, which tells apart scans with one number; often empty
 */
record Scan(
    String project, int number, String procedure, String state, int sequence, String stamp) {
  static Scan of(Row row) {
    String[] mode = row.text("OBSMODE").split(":", -1);
    String procedure = mode[0].trim().intern();
    String state = mode.length > 1 ? Layout.upper(mode[1]).intern() : "";
    int sequence = row.whole("PROCSEQN");
    if (sequence == 0 && state.startsWith("PSWITCH")) {
      sequence = state.equals("PSWITCHON") == procedure.equalsIgnoreCase("OnOff") ? 1 : 2;
    }
    String project = row.text("PROJID").intern();
    return new Scan(project, row.whole("SCAN"), procedure, state, sequence, row.text("TIMESTAMP"));
  }

  /** Rows that a copy has not reached yet. They may belong to any scan. */
  boolean isZeroed() {
    return number == 0 && procedure.isEmpty();
  }

  boolean isSwitched() {
    return isNod() || procedure.equalsIgnoreCase("OnOff") || procedure.equalsIgnoreCase("OffOn");
  }

  boolean isNod() {
    return procedure.equalsIgnoreCase("Nod");
  }

  boolean isFirst() {
    return sequence == 1;
  }

  int partner() {
    return isFirst() ? number + 1 : number - 1;
  }

  int firstOfPair() {
    return Math.min(number, partner());
  }

  /** In position switching, whether this is the scan on the source. */
  boolean isOn() {
    return isFirst() == procedure.equalsIgnoreCase("OnOff");
  }

  /** Why it cannot be half of a pair, if so. */
  Optional<String> obstacle() {
    if (procedure.isEmpty()) {
      return Optional.of("its OBSMODE is empty. Check that the file was copied to its end.");
    }
    if (!isSwitched()) {
      return Optional.of(
          state.equals("FSWITCH")
              ? "it is frequency switched, and only position switching and nodding are calibrated."
              : "its procedure is '%s', and only OnOff, OffOn and Nod are calibrated."
                  .formatted(procedure));
    }
    if (sequence != 1 && sequence != 2) {
      return Optional.of("its PROCSEQN is neither 1 nor 2, so its partner is unknown.");
    }
    if (!isNod() && state.equals(isOn() ? "PSWITCHOFF" : "PSWITCHON")) {
      return Optional.of("its OBSMODE and PROCSEQN disagree on whether it is the ON scan.");
    }
    return Optional.empty();
  }
}
