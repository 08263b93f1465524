package dev.trimtab.algorithms.power.model;

/** What is allocated, as opposed to what is in use. */
public record Size(double vcpus, double memoryBytes, double diskBytes) {
  public static final Size NONE = new Size(0, 0, 0);

  public static final double GIB = 1L << 30;

  public Size plus(Size other) {
    return new Size(
        vcpus + other.vcpus, memoryBytes + other.memoryBytes, diskBytes + other.diskBytes);
  }

  public boolean fitsIn(Size room) {
    return vcpus <= room.vcpus && memoryBytes <= room.memoryBytes && diskBytes <= room.diskBytes;
  }

  public Size minus(Size other) {
    return new Size(
        vcpus - other.vcpus, memoryBytes - other.memoryBytes, diskBytes - other.diskBytes);
  }
}
