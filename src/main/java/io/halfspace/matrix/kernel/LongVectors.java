package io.halfspace.matrix.kernel;

/**
 * Sums over vectors that are long enough to share among threads. They are cut into stretches of a
 * fixed length, so the number of threads changes no bit, and each core keeps its own in its cache.
 *
 * @param team the threads
 */
public record LongVectors(Team team) {
  private static final int STRETCH = 4096;

  /** Σ a[i]·b[i]. */
  public double dot(double[] a, double[] b) {
    if (a.length <= 2 * STRETCH) {
      return Vectors.dot(a, b);
    }
    double[] sums = new double[Math.ceilDiv(a.length, STRETCH)];
    team.forRanges(
        a.length, STRETCH, (from, to, _) -> sums[from / STRETCH] = Vectors.dot(a, b, from, to));
    return Vectors.sum(sums);
  }

  /** Adds {@code factor}·x to {@code sum}. */
  public void addScaled(double factor, double[] x, double[] sum) {
    if (x.length <= 2 * STRETCH) {
      Vectors.addScaled(factor, x, sum);
    } else {
      team.forRanges(
          x.length, STRETCH, (from, to, _) -> Vectors.addScaled(factor, x, sum, from, to));
    }
  }

  /** a + {@code factor}·b, in a new array. */
  public double[] plus(double[] a, double factor, double[] b) {
    double[] sum = a.clone();
    addScaled(factor, b, sum);
    return sum;
  }
}
