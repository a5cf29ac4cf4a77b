package io.halfspace.features;

import io.halfspace.data.Image;
import java.util.List;

/** The words that {@link VisualWords} learned. Feature region·size + k belongs to word k. */
public interface Vocabulary extends FittedTransform {
  /** The number of words. */
  int size();

  /** What the words describe. */
  VisualWords.Descriptor descriptor();

  /**
   * Each word as a descriptor, with the whitening undone: a normalised patch in the order that
   * {@link io.halfspace.data.ImageShape} describes, or 128 SIFT values.
   */
  double[][] words();

  /**
   * Each word as a small image that uses the range from 0 to 255. A patch is drawn as it is, and a
   * SIFT word as 4 × 4 stars with a ray for each direction of the gradient.
   */
  List<Image> images();
}
