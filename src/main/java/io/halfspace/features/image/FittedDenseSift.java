package io.halfspace.features.image;

import io.halfspace.features.DenseSift;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import java.util.Map;
import java.util.Optional;

/** {@link DenseSift} for images of one shape. */
public final class FittedDenseSift extends ImageTransform {
  /** Its name in a model file. */
  public static final String KIND = "dense-sift";

  private final Windows windows;

  /** Describes each of the windows. */
  public FittedDenseSift(Windows windows) {
    super(
        new DenseSift(windows.size(), windows.stride()).toString(),
        windows.image(),
        (double) windows.count() * Sift.LENGTH);
    this.windows = windows;
  }

  /** The transform that gave this state. */
  public static FittedTransform restore(SavedState saved) {
    return new FittedDenseSift(Windows.restore(saved));
  }

  @Override
  public Optional<TransformState> state() {
    return SavedState.of(
        KIND, Map.of("windowSize", windows.size(), "stride", windows.stride()), Map.of());
  }

  @Override
  public Extractor newExtractor() {
    Sift sift = new Sift(windows);
    double[] descriptor = new double[Sift.LENGTH];
    return (image, features) -> {
      sift.load(image);
      for (int window = 0; window < windows.count(); window++) {
        sift.describe(window, descriptor);
        System.arraycopy(descriptor, 0, features, window * Sift.LENGTH, Sift.LENGTH);
      }
    };
  }
}
