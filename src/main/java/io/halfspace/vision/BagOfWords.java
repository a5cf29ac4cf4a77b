package io.halfspace.vision;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/** Describes an image's windows, turns their distances to the words into activations, and pools. */
public final class BagOfWords {
  /** Below this length, halving a sum costs more than it saves. */
  private static final int SHORT_SUM = 256;

  private final WordLayout layout;
  private final Descriptors descriptors;
  private final Whitening whitening;
  private final Centres centres;
  private final Kernel kernel;
  private final float[][] block;
  private final float[][] whitened;
  private final float[][] points;
  private final float[] squaredLengths;
  private final float[][] products;
  private final float[] lowerHalf;
  private final float[] upperHalf;

  /** By side and word. */
  private final float[][] distances;

  /** By region, side and word. */
  private final float[][][] pools;

  private final int[] windowsInRegion;

  BagOfWords(WordLayout layout, Descriptors descriptors, Whitening whitening, Centres centres) {
    this.layout = layout;
    this.descriptors = descriptors;
    this.whitening = whitening;
    this.centres = centres;
    kernel = layout.newKernel();
    int columns = Math.min(Descriptors.BLOCK, layout.windows().count());
    block = new float[layout.length()][columns];
    whitened = new float[whitening.components()][columns];
    points = new float[columns][whitening.components()];
    squaredLengths = new float[columns];
    products = Centres.newScratch(centres.perSide());
    lowerHalf = new float[centres.perSide()];
    upperHalf = new float[centres.perSide() / 2];
    distances = new float[centres.sides()][centres.perSide()];
    pools = new float[layout.grid() * layout.grid()][centres.sides()][centres.perSide()];
    windowsInRegion = new int[pools.length];
    for (int window = 0; window < layout.windows().count(); window++) {
      windowsInRegion[layout.region(window)]++;
    }
  }

  /** Overwrites the features. */
  public void extract(double[] image, double[] features) {
    descriptors.load(image);
    Arrays.fill(features, 0);
    int windows = layout.windows().count();
    for (int from = 0; from < windows; from += Descriptors.BLOCK) {
      encode(Shuffle.range(from, Math.min(windows, from + Descriptors.BLOCK)));
      emptyPools(features);
    }
    int words = layout.words();
    for (int region = 0; region < pools.length; region++) {
      for (int j = region * words; j < (region + 1) * words; j++) {
        features[j] /= windowsInRegion[region];
      }
    }
    if (layout.rootPooling()) {
      Arrays.setAll(features, j -> Math.sqrt(features[j]));
    }
  }

  private void encode(int[] windows) {
    descriptors.gather(windows, block, 0);
    descriptors.finish(block, windows.length);
    whitening.apply(block, windows.length, whitened, points, kernel);
    Arrays.fill(squaredLengths, 0);
    for (float[] component : whitened) {
      Floats.addSquares(component, squaredLengths, windows.length);
    }
    centres.measure(
        points,
        windows.length,
        products,
        kernel,
        (i, own) -> activate(squaredLengths[i], own, pools[layout.region(windows[i])]));
  }

  private void emptyPools(double[] features) {
    int filled = 0;
    for (float[][] region : pools) {
      for (float[] pool : region) {
        Conversions.accumulate(pool, features, filled, pool.length);
        Arrays.fill(pool, 0);
        filled += pool.length;
      }
    }
  }

  private void activate(float squaredLength, float[] ownProducts, float[][] pool) {
    if (layout.hardEncoding()) {
      int word = centres.nearest(ownProducts, distances[0]);
      pool[word / centres.perSide()][word % centres.perSide()]++;
      return;
    }
    for (int side = 0; side < distances.length; side++) {
      centres.distances(squaredLength, ownProducts, side, distances[side]);
    }
    float mean = sumOfDistances() / layout.words();
    for (int side = 0; side < distances.length; side++) {
      addTriangle(distances[side], mean, pool[side]);
    }
  }

  /** max(0, x) as (x + |x|) / 2, since Math.max costs several instructions for the sake of NaN. */
  private static void addTriangle(float[] distances, float mean, float[] pool) {
    for (int k = 0; k < distances.length; k++) {
      float nearness = mean - distances[k];
      pool[k] += (nearness + Math.abs(nearness)) * 0.5f;
    }
  }

  /** HotSpot does not vectorise a float sum, but it does vectorise adding one half to the other. */
  private float sumOfDistances() {
    int n = lowerHalf.length;
    System.arraycopy(distances[0], 0, lowerHalf, 0, n);
    if (distances.length == 2) {
      Floats.add(distances[1], lowerHalf, n);
    }
    float odd = 0;
    for (; n > SHORT_SUM; n /= 2) {
      odd += n % 2 * lowerHalf[n - 1];
      System.arraycopy(lowerHalf, n / 2, upperHalf, 0, n / 2);
      Floats.add(upperHalf, lowerHalf, n / 2);
    }
    return odd + Floats.sum(lowerHalf, n);
  }
}
