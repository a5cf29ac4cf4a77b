package io.halfspace.vision;

/**
 * Describes the windows of one image after another, on one thread. Descriptors are the columns of a
 * block, so that loops run along many windows and not along one short descriptor.
 */
interface Descriptors {
  /** The most columns in a block. */
  int BLOCK = 1024;

  /** Turns to another image. */
  void load(double[] image);

  /** Overwrites columns {@code at} and on with the given windows of the image last loaded. */
  void gather(int[] windows, float[][] block, int at);

  /**
   * Completes the first {@code count} gathered columns, whose values are then of the order of 1.
   */
  void finish(float[][] block, int count);
}
