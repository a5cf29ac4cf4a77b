package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.vision.BlockNorm;
import io.halfspace.vision.OrientedGradients;
import io.halfspace.vision.Shapes;
import java.util.Objects;

/**
 * Histograms of oriented gradients (Dalal and Triggs 2005): h[cell][bin] = the mean over the cell's
 * pixels of ‖∇I‖ where the direction of ∇I, from 0° up to 180°, lies in the bin. Overlapping blocks
 * of cells are normalised and laid end to end.
 *
 * <p>The values and their order are those of scikit-image's {@code feature.hog}: central
 * differences that are 0 at the border, the channel with the strongest gradient at each pixel, no
 * interpolation between bins or cells, and no part for pixels beyond the last whole cell.
 *
 * @param orientations bins in a histogram, at most 360
 * @param cellSize the side of a cell, in pixels
 * @param blockSize the side of a block, in cells
 * @param norm how each block is normalised
 */
public record Hog(int orientations, int cellSize, int blockSize, Norm norm) implements Transform {
  static final String KIND = "hog";

  private static final int MAX_ORIENTATIONS = 360;

  /** How a block v is normalised, with ε = 10⁻⁵. */
  public enum Norm {
    /** v / (‖v‖₁ + ε). */
    L1,
    /** √(v / (‖v‖₁ + ε)). */
    L1_SQRT,
    /** v / √(‖v‖² + ε²). */
    L2,
    /** {@link #L2}, then at most 0.2, then {@link #L2} again. */
    L2_HYS
  }

  /** Checks the settings. */
  public Hog {
    Require.that(
        orientations >= 1 && orientations <= MAX_ORIENTATIONS,
        "orientations must be from 1 to %d, but is %d",
        MAX_ORIENTATIONS,
        orientations);
    Require.atLeast("cellSize", cellSize, 1);
    Require.atLeast("blockSize", blockSize, 1);
    Objects.requireNonNull(norm, "norm");
  }

  /** 9 orientations, cells of 8 × 8 pixels, blocks of 2 × 2 cells, L2-Hys. */
  public static Hog defaults() {
    return new Hog(9, 8, 2, Norm.L2_HYS);
  }

  /** With this many bins between 0° and 180°. */
  public Hog withOrientations(int bins) {
    return new Hog(bins, cellSize, blockSize, norm);
  }

  /** With cells of this many pixels a side. */
  public Hog withCellSize(int pixels) {
    return new Hog(orientations, pixels, blockSize, norm);
  }

  /** With blocks of this many cells a side. */
  public Hog withBlockSize(int cells) {
    return new Hog(orientations, cellSize, cells, norm);
  }

  /** With this normalisation of blocks. */
  public Hog withNorm(Norm blockNorm) {
    return new Hog(orientations, cellSize, blockSize, blockNorm);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return encoder(training.rows().schema());
  }

  static Encoder restore(State saved, Schema input) {
    return new Hog(
            saved.integer("orientations"),
            saved.integer("cellSize"),
            saved.integer("blockSize"),
            saved.constant("norm", Norm.class))
        .encoder(input);
  }

  private Encoder encoder(Schema input) {
    ImageShape shape = Shapes.of(input, "Hog");
    int side = Math.min(shape.width(), shape.height());
    Require.that(
        side / cellSize >= blockSize,
        "A HOG block of %d x %d cells of %d pixels does not fit a %s image; use smaller ones, such as Hog.defaults().withCellSize(%d)%s",
        blockSize,
        blockSize,
        cellSize,
        shape,
        Math.max(1, side / 4),
        side < 2 ? ".withBlockSize(1)" : "");
    int across = shape.width() / cellSize - blockSize + 1;
    int down = shape.height() / cellSize - blockSize + 1;
    BlockNorm blockNorm = BlockNorm.valueOf(norm.name());
    return new ImageEncoder(
        this,
        input,
        (double) across * down * blockSize * blockSize * orientations,
        feature -> featureName(feature, across),
        () -> new OrientedGradients(shape, orientations, cellSize, blockSize, blockNorm)::extract,
        Encoder.stateOf(KIND)
            .put("orientations", orientations)
            .put("cellSize", cellSize)
            .put("blockSize", blockSize)
            .put("norm", norm));
  }

  private String featureName(int feature, int blocksAcross) {
    int cell = feature / orientations % (blockSize * blockSize);
    int block = feature / orientations / (blockSize * blockSize);
    int x = block % blocksAcross;
    int y = block / blocksAcross;
    return Text.format(
        "hog block (%d, %d), cell (%d, %d), %s°",
        x,
        y,
        x + cell % blockSize,
        y + cell / blockSize,
        ImageEncoder.binName(feature % orientations, orientations, 0, 180));
  }
}
