package io.halfspace.vision;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;

/**
 * The settings of a bag of visual words for images of one shape.
 *
 * @param sift whether a window is described by SIFT, and not by its pixels
 * @param windows where the windows lie
 * @param words the size of the vocabulary
 * @param grid regions along each side of the image
 * @param hardEncoding whether only the nearest word is activated, and not all that are nearer than
 *     average
 * @param rootPooling whether a feature is the root of the mean activation, and not the mean
 */
public record WordLayout(
    boolean sift, Windows windows, int words, int grid, boolean hardEncoding, boolean rootPooling) {
  /** Whitening takes time in the cube of a descriptor's length. */
  private static final int MAX_PATCH_SIZE = 18;

  /** Smaller vocabularies are quick anyway, and need each word where the data is. */
  private static final int MIN_WORDS_IN_PAIRS = 512;

  /** Roughly how many images it takes for a job to be worth warming up the fastest kernel. */
  private static final double TYPICAL_IMAGES = 100;

  /** Checks that the settings fit each other and the image. */
  public WordLayout {
    if (!sift) {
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

  /**
   * A patch is about as common as its negative, so words c and −c halve the work at little cost.
   */
  boolean learnsOppositePairs() {
    return !sift && words >= MIN_WORDS_IN_PAIRS && words % 2 == 0;
  }

  /** The number of values in a descriptor. */
  int length() {
    return sift ? Sift.LENGTH : windows.size() * windows.size() * windows.image().channels();
  }

  /** The region that holds the middle of a window's place in the grid of windows. */
  int region(int window) {
    long column = (2L * (window % windows.across()) + 1) * grid / (2L * windows.across());
    long line = (2L * (window / windows.across()) + 1) * grid / (2L * windows.down());
    return (int) (line * grid + column);
  }

  Descriptors newDescriptors(ValueRange range) {
    return sift ? new SiftDescriptors(windows) : new PatchDescriptors(windows, range);
  }

  /**
   * Not chosen by the number of rows, so that an image has the same features alone as in a batch.
   */
  Kernel newKernel() {
    return KernelChoice.forWork(TYPICAL_IMAGES * windows.count() * length() * words);
  }
}
