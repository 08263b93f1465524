package dev.trimtab.algorithms.rightsizing;

import java.util.function.Function;

/** A method's estimates for one workload. */
record Recommendation(Estimate cpu, Estimate memory) {
  static Recommendation of(Function<Resource, Estimate> estimate) {
    return new Recommendation(estimate.apply(Resource.CPU), estimate.apply(Resource.MEMORY));
  }

  Estimate get(Resource resource) {
    return resource == Resource.CPU ? cpu : memory;
  }

  Resources target() {
    return new Resources(cpu.target(), memory.target());
  }

  boolean admits(Resources requests) {
    return cpu.admits(requests.millicores()) && memory.admits(requests.memoryBytes());
  }

  boolean findsShort(Resources requests) {
    return requests.millicores() < cpu.least() || requests.memoryBytes() < memory.least();
  }
}
