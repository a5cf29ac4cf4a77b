package io.halfspace.features.image;

import io.halfspace.features.DenseSift;
import io.halfspace.features.VisualWords;
import io.halfspace.features.VisualWords.Descriptor;
import io.halfspace.features.VisualWords.Encoding;
import io.halfspace.features.VisualWords.Pooling;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;

/**
 * The settings of {@link VisualWords} for images of one shape.
 *
 * @param descriptor what describes a window
 * @param windows where the windows lie
 * @param words the size of the vocabulary
 * @param grid regions along each side of the image
 * @param encoding how distances become activations
 * @param pooling how activations become features
 */
public record WordLayout(
    Descriptor descriptor,
    Windows windows,
    int words,
    int grid,
    Encoding encoding,
    Pooling pooling) {
  /** Whitening takes time in the cube of a descriptor's length. */
  private static final int MAX_PATCH_SIZE = 18;

  /** Smaller vocabularies are quick anyway, and need each word where the data is. */
  private static final int MIN_WORDS_IN_PAIRS = 512;

  /** Roughly how many images it takes for a job to be worth warming up the fastest kernel. */
  private static final double TYPICAL_IMAGES = 100;

  /** Checks that the settings fit each other and the image. */
  public WordLayout {
    if (descriptor == Descriptor.SIFT) {
      DenseSift.defaults().withWindowSize(windows.size());
    } else {
      Require.that(
          windows.size() <= MAX_PATCH_SIZE,
          "A patch may be at most %d pixels a side, but windowSize is %d; shrink the images instead",
          MAX_PATCH_SIZE,
          windows.size());
    }
    Require.atLeast("words", words, 2);
    Require.atLeast("grid", grid, 1);
    Require.that(
        grid <= Math.min(windows.across(), windows.down()),
        "A %s image has %d x %d windows, too few for a grid of %d x %d regions; use withGrid(%d), or a smaller window or stride",
        windows.image(),
        windows.across(),
        windows.down(),
        grid,
        grid,
        Math.min(windows.across(), windows.down()));
  }

  /** How a user writes these words. */
  public static String name(Descriptor descriptor, int words) {
    return "VisualWords." + (descriptor == Descriptor.PATCH ? "patches(" : "sift(") + words + ")";
  }

  /**
   * A patch is about as common as its negative, so words c and −c halve the work at little cost.
   */
  boolean learnsOppositePairs() {
    return descriptor == Descriptor.PATCH && words >= MIN_WORDS_IN_PAIRS && words % 2 == 0;
  }

  /** The number of values in a descriptor. */
  int length() {
    return descriptor == Descriptor.SIFT
        ? Sift.LENGTH
        : windows.size() * windows.size() * windows.image().channels();
  }

  /** The region that holds the middle of a window's place in the grid of windows. */
  int region(int window) {
    long column = (2L * (window % windows.across()) + 1) * grid / (2L * windows.across());
    long line = (2L * (window / windows.across()) + 1) * grid / (2L * windows.down());
    return (int) (line * grid + column);
  }

  Descriptors newDescriptors(ValueRange range) {
    return descriptor == Descriptor.SIFT
        ? new SiftDescriptors(windows)
        : new PatchDescriptors(windows, range);
  }

  /**
   * Not chosen by the number of rows, so that an image has the same features alone as in a batch.
   */
  Kernel newKernel() {
    return KernelChoice.forWork(TYPICAL_IMAGES * windows.count() * length() * words);
  }
}
