package io.halfspace.matrix.kernel;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Changes of element type, which JDK 17 does not vectorise by itself. Each method returns how many
 * values it has done, and leaves the last few to a plain loop.
 *
 * <p>Doubles meet whole vectors of floats, of which half is used. A second size of float vector
 * would spoil C2's guesses at their class in every kernel, and box them in some runs.
 */
final class VectorConversions {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final int BITS = FLOATS.vectorBitSize();
  private static final VectorSpecies<Byte> QUARTER_BYTES =
      VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(64, BITS / 4)));

  /** The parts of a 128-bit vector are too short for the compiler's own conversions. */
  private static final boolean SUPPORTED = BITS >= 256;

  private VectorConversions() {}

  static int convert(byte[] values, int from, float[] out, int count) {
    int done = SUPPORTED ? FLOATS.loopBound(count) : 0;
    for (int j = 0; j < done; j += FLOATS.length()) {
      IntVector signed =
          (IntVector)
              ByteVector.fromArray(QUARTER_BYTES, values, from + j)
                  .convertShape(VectorOperators.B2I, INTS, 0);
      ((FloatVector) signed.and(0xFF).convertShape(VectorOperators.I2F, FLOATS, 0))
          .intoArray(out, j);
    }
    return done;
  }

  static int convert(double[] values, int from, float[] out, int count) {
    int done = halves(count);
    for (int j = 0; j < done; j += DOUBLES.length()) {
      ((FloatVector)
              DoubleVector.fromArray(DOUBLES, values, from + j)
                  .convertShape(VectorOperators.D2F, FLOATS, 0))
          .intoArray(out, j);
    }
    return done;
  }

  static int convert(float[] values, int from, double[] out, int count) {
    int done = halves(count);
    for (int j = 0; j < done; j += DOUBLES.length()) {
      ((DoubleVector)
              FloatVector.fromArray(FLOATS, values, from + j)
                  .convertShape(VectorOperators.F2D, DOUBLES, 0))
          .intoArray(out, j);
    }
    return done;
  }

  static int accumulate(float[] values, double[] totals, int from, int count) {
    int done = halves(count);
    for (int j = 0; j < done; j += DOUBLES.length()) {
      DoubleVector wide =
          (DoubleVector)
              FloatVector.fromArray(FLOATS, values, j)
                  .convertShape(VectorOperators.F2D, DOUBLES, 0);
      wide.add(DoubleVector.fromArray(DOUBLES, totals, from + j)).intoArray(totals, from + j);
    }
    return done;
  }

  /** Stops where the unused half of a vector of floats would pass the end. */
  private static int halves(int count) {
    return SUPPORTED ? DOUBLES.loopBound(Math.max(0, count - DOUBLES.length())) : 0;
  }
}
