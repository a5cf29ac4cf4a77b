package io.halfspace.matrix.kernel;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Changes of element type, which JDK 17 does not vectorise by itself. Each {@code convert} returns
 * false if it leaves the job to the plain loop.
 */
final class VectorConversions {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final int BITS = FLOATS.vectorBitSize();
  private static final VectorSpecies<Float> HALF_FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Math.max(64, BITS / 2)));
  private static final VectorSpecies<Byte> QUARTER_BYTES =
      VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(64, BITS / 4)));

  /** The parts of a 128-bit vector are too short for the compiler's own conversions. */
  private static final boolean SUPPORTED = BITS >= 256;

  private VectorConversions() {}

  static boolean convert(byte[] values, int from, float[] out, int count) {
    int last = count - FLOATS.length();
    if (!SUPPORTED || last < 0) {
      return false;
    }
    for (int j = 0; j < last; j += FLOATS.length()) {
      convertVector(values, from + j, out, j);
    }
    convertVector(values, from + last, out, last);
    return true;
  }

  private static void convertVector(byte[] values, int from, float[] out, int to) {
    IntVector signed =
        (IntVector)
            ByteVector.fromArray(QUARTER_BYTES, values, from)
                .convertShape(VectorOperators.B2I, INTS, 0);
    ((FloatVector) signed.and(0xFF).convertShape(VectorOperators.I2F, FLOATS, 0))
        .intoArray(out, to);
  }

  static boolean convert(double[] values, int from, float[] out, int count) {
    int last = count - DOUBLES.length();
    if (!SUPPORTED || last < 0) {
      return false;
    }
    for (int j = 0; j < last; j += DOUBLES.length()) {
      convertVector(values, from + j, out, j);
    }
    convertVector(values, from + last, out, last);
    return true;
  }

  private static void convertVector(double[] values, int from, float[] out, int to) {
    ((FloatVector)
            DoubleVector.fromArray(DOUBLES, values, from)
                .convertShape(VectorOperators.D2F, HALF_FLOATS, 0))
        .intoArray(out, to);
  }

  static boolean convert(float[] values, int from, double[] out, int count) {
    int last = count - DOUBLES.length();
    if (!SUPPORTED || last < 0) {
      return false;
    }
    for (int j = 0; j < last; j += DOUBLES.length()) {
      convertVector(values, from + j, out, j);
    }
    convertVector(values, from + last, out, last);
    return true;
  }

  private static void convertVector(float[] values, int from, double[] out, int to) {
    ((DoubleVector)
            FloatVector.fromArray(HALF_FLOATS, values, from)
                .convertShape(VectorOperators.F2D, DOUBLES, 0))
        .intoArray(out, to);
  }

  /** Returns how many values it has added. */
  static int accumulate(float[] values, double[] totals, int from, int count) {
    int done = SUPPORTED ? DOUBLES.loopBound(count) : 0;
    for (int j = 0; j < done; j += DOUBLES.length()) {
      DoubleVector wide =
          (DoubleVector)
              FloatVector.fromArray(HALF_FLOATS, values, j)
                  .convertShape(VectorOperators.F2D, DOUBLES, 0);
      wide.add(DoubleVector.fromArray(DOUBLES, totals, from + j)).intoArray(totals, from + j);
    }
    return done;
  }
}
