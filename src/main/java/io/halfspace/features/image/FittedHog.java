package io.halfspace.features.image;

import io.halfspace.data.ImageShape;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Hog;
import io.halfspace.features.TransformState;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** {@link Hog} for images of one shape. */
public final class FittedHog extends ImageTransform {
  /** Its name in a model file. */
  public static final String KIND = "hog";

  /** The turn of 0°. From 4 to 8, a double's leading fraction bits count equal steps. */
  private static final double FIRST_TURN = 4;

  /** Slots of 4 / 2¹⁰ in the turn: so narrow that none holds the edges of two bins. */
  private static final int SLOT_BITS = 10;

  /** Puts a direction that lies on an edge, such as 45°, in the upper bin despite rounding. */
  private static final double NUDGE = 1e-14;

  private final Hog hog;

  /** Checks that a block fits the image. */
  public FittedHog(Hog hog, ImageShape shape) {
    super(hog.toString(), shape, countFeatures(hog, shape));
    this.hog = hog;
  }

  private static double countFeatures(Hog hog, ImageShape shape) {
    int side = Math.min(shape.width(), shape.height());
    int block = hog.blockSize();
    Require.that(
        side / hog.cellSize() >= block,
        "A HOG block of %d x %d cells of %d pixels does not fit a %s image; use smaller ones, such as Hog.defaults().withCellSize(%d)%s",
        block,
        block,
        hog.cellSize(),
        shape,
        Math.max(1, side / 4),
        side < 2 ? ".withBlockSize(1)" : "");
    double blocks =
        (shape.width() / hog.cellSize() - block + 1.0)
            * (shape.height() / hog.cellSize() - block + 1.0);
    return blocks * block * block * hog.orientations();
  }

  /** The transform that gave this state. */
  public static FittedTransform restore(SavedState saved) {
    return new FittedHog(
        new Hog(
            saved.integer("orientations"),
            saved.integer("cellSize"),
            saved.integer("blockSize"),
            saved.choice("norm", Hog.Norm.class)),
        saved.shape());
  }

  @Override
  public Optional<TransformState> state() {
    return SavedState.of(
        KIND,
        Map.of(
            "orientations",
            hog.orientations(),
            "cellSize",
            hog.cellSize(),
            "blockSize",
            hog.blockSize(),
            "norm",
            hog.norm()),
        Map.of());
  }

  @Override
  public Extractor newExtractor() {
    return new Histograms();
  }

  /**
   * Finds bins without an arc tangent. For a direction θ in [0°, 180°), the turn 5 − cos θ / (|cos
   * θ| + sin θ) rises from 4 to 6, so bins are stretches of the turn too. Turns are compared by
   * their bits, which order positive doubles and need no branch.
   */
  private final class Histograms implements Extractor {
    private final int bins = hog.orientations();
    private final int cellsAcross = shape().width() / hog.cellSize();
    private final int cellsDown = shape().height() / hog.cellSize();
    private final Gradients gradients = new Gradients(shape());
    private final double[] magnitudes = new double[gradients.dx.length];
    private final double[] turns = new double[magnitudes.length];
    private final double[] cells = new double[(cellsAcross * cellsDown + 1) * bins];
    private final double[] block = new double[hog.blockSize() * hog.blockSize() * bins];
    private final int[] cellOfPixel = new int[cellsDown * hog.cellSize() * shape().width()];

    private final long[] upperEdge = new long[bins];
    private final int[] binAtSlot = new int[1 << SLOT_BITS];

    Histograms() {
      for (int i = 0; i < cellOfPixel.length; i++) {
        int column = i % shape().width() / hog.cellSize();
        int line = i / shape().width() / hog.cellSize();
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

    @Override
    public void extract(double[] image, double[] features) {
      gradients.compute(image);
      measure(gradients.dx, gradients.dy, magnitudes, turns);
      Arrays.fill(cells, 0);
      vote();
      Vectors.scale(1.0 / hog.cellSize() / hog.cellSize(), cells);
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
                    / ((Math.abs(dx[i]) + Math.abs(dy[i])) * Math.abs(turns[i])
                        + Double.MIN_NORMAL);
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
      int size = hog.blockSize();
      int filled = 0;
      for (int y = 0; y + size <= cellsDown; y++) {
        for (int x = 0; x + size <= cellsAcross; x++) {
          for (int line = 0; line < size; line++) {
            System.arraycopy(
                cells,
                ((y + line) * cellsAcross + x) * bins,
                block,
                line * size * bins,
                size * bins);
          }
          BlockNorm.apply(hog.norm(), block);
          System.arraycopy(block, 0, features, filled, block.length);
          filled += block.length;
        }
      }
    }
  }
}
