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

  /** A power of two, and enough that no slot holds the edges of two bins. */
  private static final int SLOTS = 1024;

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
   * Finds bins without an arc tangent. For a direction θ in [0°, 180°), the turn 1 − cos θ / (|cos
   * θ| + sin θ) rises from 0 to 2, so bins are stretches of the turn too.
   */
  private final class Histograms implements Extractor {
    private final int bins = hog.orientations();
    private final int cellsAcross = shape().width() / hog.cellSize();
    private final int cellsDown = shape().height() / hog.cellSize();
    private final Gradients gradients = new Gradients(shape());
    private final double[] magnitudes = new double[gradients.dx.length];
    private final double[] turns = new double[magnitudes.length];
    private final double[] cells = new double[cellsAcross * cellsDown * bins];
    private final double[] block = new double[hog.blockSize() * hog.blockSize() * bins];
    private final int[] cellOfColumn = new int[cellsAcross * hog.cellSize()];
    private final double[] upperEdge = new double[bins];
    private final int[] binAtSlot = new int[SLOTS];

    Histograms() {
      Arrays.setAll(cellOfColumn, x -> x / hog.cellSize() * bins);
      for (int b = 0; b < bins; b++) {
        double angle = Math.PI * (b + 1) / bins;
        double cos = StrictMath.cos(angle);
        upperEdge[b] =
            b == bins - 1 ? 3 : 1 - cos / (Math.abs(cos) + StrictMath.sin(angle)) - NUDGE;
      }
      for (int slot = 0, b = 0; slot < SLOTS; slot++) {
        b += upperEdge[b] <= slot / (SLOTS / 2.0 - 1) ? 1 : 0;
        binAtSlot[slot] = b;
      }
    }

    @Override
    public void extract(double[] image, double[] features) {
      gradients.compute(image);
      measure(gradients.dx, gradients.dy, magnitudes, turns);
      Arrays.fill(cells, 0);
      for (int y = 0; y < cellsDown * hog.cellSize(); y++) {
        vote(y * shape().width(), y / hog.cellSize() * cellsAcross * bins);
      }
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
            1
                - dx[i]
                    * turns[i]
                    / ((Math.abs(dx[i]) + Math.abs(dy[i])) * Math.abs(turns[i])
                        + Double.MIN_NORMAL);
      }
    }

    private void vote(int firstPixel, int firstCell) {
      for (int x = 0; x < cellOfColumn.length; x++) {
        double turn = turns[firstPixel + x];
        int bin = binAtSlot[(int) (turn * (SLOTS / 2.0 - 1)) & SLOTS - 1];
        bin += turn >= upperEdge[bin] ? 1 : 0;
        cells[firstCell + cellOfColumn[x] + bin] += magnitudes[firstPixel + x];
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
