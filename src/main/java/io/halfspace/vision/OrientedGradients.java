package io.halfspace.vision;

import io.halfspace.data.ImageShape;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * Histograms of oriented gradients, of one image after another on one thread.
 *
 * <p>Finds bins without an arc tangent. For a direction θ in [0°, 180°), the turn 5 − cos θ / (|cos
 * θ| + sin θ) rises from 4 to 6, so bins are stretches of the turn too. Turns are compared by their
 * bits, which order positive doubles and need no branch.
 */
public final class OrientedGradients {
  /** The turn of 0°. From 4 to 8, a double's leading fraction bits count equal steps. */
  private static final double FIRST_TURN = 4;

  /** Slots of 4 / 2¹⁰ in the turn: so narrow that none holds the edges of two bins. */
  private static final int SLOT_BITS = 10;

  /** Puts a direction that lies on an edge, such as 45°, in the upper bin despite rounding. */
  private static final double NUDGE = 1e-14;

  private final int bins;
  private final int cellSize;
  private final int blockSize;
  private final BlockNorm norm;
  private final int cellsAcross;
  private final int cellsDown;
  private final Gradients gradients;
  private final double[] magnitudes;
  private final double[] turns;
  private final double[] cells;
  private final double[] block;
  private final int[] cellOfPixel;
  private final long[] upperEdge;
  private final int[] binAtSlot = new int[1 << SLOT_BITS];

  /** For cells of {@code cellSize} pixels a side, in blocks of {@code blockSize} cells a side. */
  public OrientedGradients(
      ImageShape shape, int bins, int cellSize, int blockSize, BlockNorm norm) {
    this.bins = bins;
    this.cellSize = cellSize;
    this.blockSize = blockSize;
    this.norm = norm;
    cellsAcross = shape.width() / cellSize;
    cellsDown = shape.height() / cellSize;
    gradients = new Gradients(shape);
    magnitudes = new double[gradients.dx.length];
    turns = new double[magnitudes.length];
    cells = new double[(cellsAcross * cellsDown + 1) * bins];
    block = new double[blockSize * blockSize * bins];
    cellOfPixel = new int[cellsDown * cellSize * shape.width()];
    upperEdge = new long[bins];
    for (int i = 0; i < cellOfPixel.length; i++) {
      int column = i % shape.width() / cellSize;
      int line = i / shape.width() / cellSize;
      // Pixels beyond the last whole cell vote in a spare one.
      cellOfPixel[i] =
          bins * (column < cellsAcross ? line * cellsAcross + column : cellsDown * cellsAcross);
    }
    for (int b = 0; b < bins; b++) {
      double angle = Math.PI * (b + 1) / bins;
      double cos = StrictMath.cos(angle);
      double turn = FIRST_TURN + 1 - cos / (Math.abs(cos) + StrictMath.sin(angle));
      upperEdge[b] = b == bins - 1 ? Long.MAX_VALUE : Double.doubleToRawLongBits(turn - NUDGE);
    }
    for (int b = 0; b < bins - 1; b++) {
      int end = b == bins - 2 ? binAtSlot.length : slot(upperEdge[b + 1]) + 1;
      Arrays.fill(binAtSlot, slot(upperEdge[b]) + 1, end, b + 1);
    }
  }

  private static int slot(long turn) {
    return (int) (turn >>> 52 - SLOT_BITS) & (1 << SLOT_BITS) - 1;
  }

  /** Overwrites the features. */
  public void extract(double[] image, double[] features) {
    gradients.compute(image);
    measure(gradients.dx, gradients.dy, magnitudes, turns);
    Arrays.fill(cells, 0);
    vote();
    Vectors.scale(1.0 / cellSize / cellSize, cells);
    normalizeBlocks(features);
  }

  private static void measure(double[] dx, double[] dy, double[] magnitudes, double[] turns) {
    for (int i = 0; i < magnitudes.length; i++) {
      magnitudes[i] = Math.sqrt(dx[i] * dx[i] + dy[i] * dy[i]);
    }
    // Opposite gradients share a bin, so one that points up or exactly left is turned round.
    for (int i = 0; i < turns.length; i++) {
      turns[i] = dy[i] + dx[i] * 0x1p-100;
    }
    for (int i = 0; i < turns.length; i++) {
      turns[i] =
          FIRST_TURN
              + 1
              - dx[i]
                  * turns[i]
                  / ((Math.abs(dx[i]) + Math.abs(dy[i])) * Math.abs(turns[i]) + Double.MIN_NORMAL);
    }
  }

  private void vote() {
    for (int i = 0; i < cellOfPixel.length; i++) {
      long turn = Double.doubleToRawLongBits(turns[i]);
      int bin = binAtSlot[slot(turn)];
      bin += (int) (upperEdge[bin] - turn >>> 63);
      cells[cellOfPixel[i] + bin] += magnitudes[i];
    }
  }

  private void normalizeBlocks(double[] features) {
    int filled = 0;
    for (int y = 0; y + blockSize <= cellsDown; y++) {
      for (int x = 0; x + blockSize <= cellsAcross; x++) {
        for (int line = 0; line < blockSize; line++) {
          System.arraycopy(
              cells,
              ((y + line) * cellsAcross + x) * bins,
              block,
              line * blockSize * bins,
              blockSize * bins);
        }
        norm.apply(block);
        System.arraycopy(block, 0, features, filled, block.length);
        filled += block.length;
      }
    }
  }
}
