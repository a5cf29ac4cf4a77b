package io.halfspace.optim;

import io.halfspace.design.DesignMatrix;
import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Factor;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/**
 * The inverse of κ·moments + r·I, for a loss of curvature κ and a penalty of curvature r. It comes
 * in two parts: {@link #shrink} takes out most of a gradient along the strongest components, and
 * {@link #rates} then gives each feature a step for its size. The minimum stays where it is.
 */
final class Preconditioner {
  /** The learning rate of each column of W. */
  final double[] rates;

  final double biasRate;

  // Each direction as it measures a gradient, and as it is then added back.
  private final float[][] measuring;
  private final float[][] correcting;

  /** One thread's room to shrink some rows of a gradient in. */
  static final class Room {
    private final Kernel kernel;
    private float[][] rows = new float[0][0];
    private float[][] along = rows;

    // The directions of the preconditioner that was used last, as the kernel wants them.
    private Preconditioner owner;
    private Factor measuring;
    private Factor correcting;

    Room(Kernel kernel) {
      this.kernel = kernel;
    }
  }

  /** The room of each of a team's threads, and how many rows of W to give one at a time. */
  static final class Scratch {
    final int grain;
    private final Room[] rooms;

    Scratch(DataTerm data, Parameters p) {
      grain = DesignMatrix.weightRowsPerTask(p.weights());
      rooms = new Room[data.x.team().size()];
      for (int worker = 0; worker < rooms.length; worker++) {
        rooms[worker] = new Room(data.x.newKernel(data.classes));
      }
    }

    Room of(int worker) {
      return rooms[worker];
    }
  }

  /** Rates alone. */
  Preconditioner(double[] rates, double biasRate) {
    this.rates = rates;
    this.biasRate = biasRate;
    measuring = new float[0][];
    correcting = measuring;
  }

  Preconditioner(Moments moments, double loss, double penalty, double biasRate) {
    this.biasRate = biasRate;
    int width = moments.sizes().length;
    int count = moments.strong().length;
    rates = new double[width];
    for (int j = 0; j < width; j++) {
      rates[j] = 1 / (loss * moments.level() * moments.sizes()[j] + penalty);
    }
    double[] roots = new double[count == 0 ? 0 : width];
    Arrays.setAll(roots, j -> Math.sqrt(rates[j]));
    // By Woodbury's identity (I + UᵀU)⁻¹ = I − BᵀB, where B starts the orthonormal rows of [U I].
    double[][] rows = new double[count][width + count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < width; j++) {
        rows[i][j] = Math.sqrt(loss) * moments.strong()[i][j] * roots[j];
      }
      rows[i][width + i] = 1;
    }
    Vectors.orthonormalize(rows);
    measuring = new float[count][width];
    correcting = new float[count][width];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < width; j++) {
        measuring[i][j] = (float) (rows[i][j] * roots[j]);
        correcting[i][j] = (float) (-rows[i][j] / roots[j]);
      }
    }
  }

  /** Changes the rows of a gradient from {@code first} up to {@code last}. */
  void shrink(double[][] gradient, int first, int last, Room room) {
    if (measuring.length == 0) {
      return;
    }
    Kernel kernel = room.kernel;
    int width = rates.length;
    if (room.rows.length < last - first || room.along[0].length < measuring.length) {
      room.rows = new float[last - first][width];
      room.along = new float[last - first][measuring.length];
    }
    for (int c = first; c < last; c++) {
      Conversions.convert(gradient[c], 0, room.rows[c - first], width);
    }
    if (room.owner != this) {
      room.owner = this;
      // The layout decides the rounding, so it must not depend on which rows a thread met first.
      room.measuring = kernel.prepare(measuring, true, gradient.length, measuring.length, width);
      room.correcting = kernel.prepare(correcting, false, gradient.length, width, measuring.length);
    }
    room.measuring.multiply(room.rows, room.along, last - first);
    room.correcting.multiply(room.along, room.rows, last - first);
    for (int c = first; c < last; c++) {
      Conversions.accumulate(room.rows[c - first], gradient[c], 0, width);
    }
  }

  /** One figure for the settings: the rates differ only where the features' sizes do. */
  double smallestRate() {
    double least = rates.length == 0 ? biasRate : Double.POSITIVE_INFINITY;
    for (double rate : rates) {
      least = Math.min(least, rate);
    }
    return least;
  }
}
