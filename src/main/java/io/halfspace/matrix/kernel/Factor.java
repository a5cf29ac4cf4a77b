package io.halfspace.matrix.kernel;

/** A matrix B, laid out once for many products A·B. It belongs to the kernel that prepared it. */
public interface Factor {
  /** Overwrites the first m rows of {@code out} with those of A·B. */
  void multiply(float[][] a, float[][] out, int m);
}
