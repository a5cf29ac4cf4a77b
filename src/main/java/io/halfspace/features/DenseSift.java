package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.vision.Shapes;
import io.halfspace.vision.Sift;
import io.halfspace.vision.Windows;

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
  static final String KIND = "dense-sift";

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
  public boolean usesLabels() {
    return false;
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return encoder(training.rows().schema());
  }

  static Encoder restore(State saved, Schema input) {
    return new DenseSift(saved.integer("windowSize"), saved.integer("stride")).encoder(input);
  }

  private Encoder encoder(Schema input) {
    Windows windows = new Windows(Shapes.of(input, "DenseSift"), windowSize, stride);
    return new ImageEncoder(
        this,
        input,
        (double) windows.count() * Sift.LENGTH,
        feature -> featureName(feature, windows),
        () -> new Sift(windows)::extract,
        Encoder.stateOf(KIND).put("windowSize", windowSize).put("stride", stride));
  }

  private static String featureName(int feature, Windows windows) {
    int window = feature / Sift.LENGTH;
    int cell = feature % Sift.LENGTH / Sift.DIRECTIONS;
    return Text.format(
        "sift window at (%d, %d), cell (%d, %d), %d°",
        windows.left(window),
        windows.top(window),
        cell % Sift.CELLS,
        cell / Sift.CELLS,
        feature % Sift.DIRECTIONS * 360 / Sift.DIRECTIONS);
  }
}
