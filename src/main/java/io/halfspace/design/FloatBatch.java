package io.halfspace.design;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Factor;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.FloatStorage;
import io.halfspace.storage.Storage;

/** Dense products in float, on one thread. Rows that are floats already are used where they lie. */
final class FloatBatch extends StoredBatch {
  private final Narrowing narrowing;
  private final Kernel kernel;
  private final FloatWeights held;
  private final FloatWeights own;

  /** The rows, then the row of shifts if there is one. */
  private final float[][] x;

  private final float[][] copies;
  private int count;

  /** The gradient of the weights, before scaling. */
  private float[][] byColumn = new float[0][];

  /** The scores on the way forward, their gradient on the way back; one array per class. */
  private float[][] byRow = new float[0][];

  // The rows of a kept batch, as the kernel wants them on the way forward and on the way back.
  private Factor forward;
  private Factor backward;

  /** The rows whose scores have a gradient, and those gradients. */
  private final float[][] activeRows;

  private final double[][] activeGradients;

  private double[] wide;

  /** Keeps the compiler from dropping the loads that fetch rows early. */
  private int touched;

  FloatBatch(
      Storage storage,
      Scaler scaler,
      Narrowing narrowing,
      FloatWeights held,
      int classes,
      Kernel kernel) {
    super(storage, scaler, denseCapacity(storage.width(), classes));
    this.narrowing = narrowing;
    this.held = held;
    this.kernel = kernel;
    own = new FloatWeights(narrowing);
    x = new float[capacity() + 1][];
    copies = new float[capacity()][];
    activeRows = new float[x.length][];
    activeGradients = new double[capacity()][];
  }

  @Override
  void selected() {
    for (int i = 0; i < size; i++) {
      if (i % Storage.ROWS_TOUCHED == 0 && i + Storage.ROWS_TOUCHED <= size) {
        touched += storage.touch(rows, i, features());
      }
      x[i] =
          narrowing.centres == null && storage instanceof FloatStorage floats
              ? floats.floats(rows[i])
              : copy(i);
    }
    forward = null;
    backward = null;
    x[size] = narrowing.shiftRow;
    count = narrowing.shiftRow == null ? size : size + 1;
  }

  private float[] copy(int i) {
    if (copies[i] == null) {
      copies[i] = new float[features()];
    }
    if (narrowing.centres != null || !storage.readFloats(rows[i], copies[i], kernel)) {
      if (wide == null) {
        wide = new double[features()];
      }
      storage.read(rows[i], 0, features(), wide);
      if (narrowing.centres != null) {
        Vectors.addScaled(-1, narrowing.centres, wide);
      }
      Conversions.convert(wide, 0, copies[i], features());
    }
    return copies[i];
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    int classes = weights.length;
    makeRoom(classes);
    float[][] w = held.rowsOf(weights);
    w = w == null ? own.copy(weights, Team.alone()) : w;
    if (kept) {
      forward = forward != null ? forward : kernel.prepare(x, true, classes, count, features());
      forward.multiply(w, byRow, classes);
    } else {
      kernel.multiplyTransposed(w, x, byRow, classes, count, features());
    }
    for (int c = 0; c < classes; c += 2) {
      collectScores(c, Math.min(c + 1, classes - 1), scores);
    }
    narrowing.offsets.addToScores(weights, scores, size);
  }

  /** Two classes at a time, which halves the trips through the rows. */
  private void collectScores(int c, int d, double[][] scores) {
    float[] first = byRow[c];
    float[] second = byRow[d];
    float firstShift = count > size ? first[size] : 0;
    float secondShift = count > size ? second[size] : 0;
    for (int i = 0; i < size; i++) {
      double[] row = scores[i];
      row[c] = first[i] - firstShift;
      row[d] = second[i] - secondShift;
    }
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    int classes = gradient.length;
    makeRoom(classes);
    int active = findActive(dScores);
    for (int c = 0; c < classes; c += 2) {
      spreadScores(c, Math.min(c + 1, classes - 1), active);
    }
    if (byColumn.length < classes) {
      byColumn = new float[classes][features()];
    }
    if (kept && active == size) {
      backward = backward != null ? backward : kernel.prepare(x, false, classes, features(), count);
      backward.multiply(byRow, byColumn, classes);
    } else {
      kernel.multiply(byRow, activeRows, byColumn, classes, features(), active + count - size);
    }
    for (int c = 0; c < classes; c++) {
      narrowing.scale(byColumn[c]);
      Conversions.accumulate(byColumn[c], gradient[c], 0, features());
    }
    narrowing.offsets.addToGradient(dScores, size, gradient);
  }

  /** Under a hinge most rows are soon past their margins, and add nothing. Counts the others. */
  private int findActive(double[][] dScores) {
    int active = 0;
    for (int i = 0; i < size; i++) {
      activeRows[active] = x[i];
      activeGradients[active] = dScores[i];
      active += dScores[i][0] == 0 && Vectors.isZero(dScores[i]) ? 0 : 1;
    }
    activeRows[active] = narrowing.shiftRow;
    return active;
  }

  private void spreadScores(int c, int d, int active) {
    float[] first = byRow[c];
    float[] second = byRow[d];
    double firstSum = 0;
    double secondSum = 0;
    for (int i = 0; i < active; i++) {
      double[] row = activeGradients[i];
      first[i] = narrow(row[c]);
      second[i] = narrow(row[d]);
      firstSum += row[c];
      secondSum += row[d];
    }
    first[active] = narrow(-firstSum);
    second[active] = narrow(-secondSum);
  }

  /** Rounds what is below 10⁻³⁰ to zero, with no branch: subnormal floats are slow to multiply. */
  private static float narrow(double value) {
    return (float) (value + 1e-14 - 1e-14);
  }

  private void makeRoom(int classes) {
    if (byRow.length < classes) {
      byRow = new float[classes][x.length];
    }
  }
}
