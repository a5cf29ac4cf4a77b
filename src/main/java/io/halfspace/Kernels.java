package io.halfspace;

import io.halfspace.matrix.kernel.KernelChoice;

/**
 * Which matrix kernels this JVM uses for large jobs, and why. Small fits and small models use the
 * plain ones, which start sooner.
 *
 * @param vectorApi whether the kernels run on the Vector API; otherwise they are plain Java
 * @param reason why
 */
public record Kernels(boolean vectorApi, String reason) {
  /** The kernels of this JVM. */
  public static Kernels inUse() {
    return new Kernels(KernelChoice.usesVectorApi(), KernelChoice.reason());
  }

  @Override
  public String toString() {
    return (vectorApi ? "Vector API" : "plain Java") + " kernels: " + reason;
  }
}
