package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.features.image.FittedDenseSift;
import io.halfspace.features.image.ImageTransform;
import io.halfspace.features.image.Windows;
import io.halfspace.internal.Require;

/**
 * SIFT descriptors (Lowe 2004) of square windows on a regular grid, laid end to end, line by line.
 * Each is 4 × 4 cells × 8 directions: d[cell][bin] = Σ ‖∇I‖, shared linearly between neighbouring
 * cells and directions, weighted by a Gaussian at the cell's centre, and normalised as {@link
 * Hog.Norm#L2_HYS}.
 *
 * <p>Gradients are those of {@link Hog}. Direction 0 points right and direction 2 down. Windows are
 * upright and of one size, and the image is not smoothed first.
 *
 * @param windowSize the side of a window in pixels, a multiple of 4
 * @param stride pixels from one window to the next
 */
public record DenseSift(int windowSize, int stride) implements Transform {
  /** Checks the settings. */
  public DenseSift {
    Require.that(
        windowSize >= 4 && windowSize % 4 == 0,
        "A SIFT window is 4 x 4 cells, so its size must be 4, 8, 12 or the like, but is %d",
        windowSize);
    Require.atLeast("stride", stride, 1);
  }

  /** Windows of 16 × 16 pixels, every 8 pixels. */
  public static DenseSift defaults() {
    return new DenseSift(16, 8);
  }

  /** With windows of this many pixels a side, a multiple of 4. */
  public DenseSift withWindowSize(int pixels) {
    return new DenseSift(pixels, stride);
  }

  /** With this many pixels from one window to the next. */
  public DenseSift withStride(int pixels) {
    return new DenseSift(windowSize, pixels);
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    ImageShape shape = ImageTransform.shapeOf(training.rows().schema(), "DenseSift");
    return new FittedDenseSift(new Windows(shape, windowSize, stride));
  }
}
