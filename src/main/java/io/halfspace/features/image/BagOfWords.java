package io.halfspace.features.image;

import io.halfspace.features.FittedTransform;
import io.halfspace.features.VisualWords;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/** Describes an image's windows, turns their distances to the words into activations, and pools. */
final class BagOfWords implements FittedTransform.Extractor {
  /** Below this length, halving a sum costs more than it saves. */
  private static final int SHORT_SUM = 256;

  private final WordLayout layout;
  private final Descriptors descriptors;
  private final Whitening whitening;
  private final Centres centres;
  private final Kernel kernel;
  private final int words;
  private final float[][] block;
  private final float[][] whitened;
  private final float[][] points;
  private final float[][] distances;
  private final float[] lowerHalf;
  private final float[] upperHalf;
  private final float[][] pools;
  private final int[] windowsInRegion;

  BagOfWords(WordLayout layout, Descriptors descriptors, Whitening whitening, Centres centres) {
    this.layout = layout;
    this.descriptors = descriptors;
    this.whitening = whitening;
    this.centres = centres;
    kernel = layout.newKernel();
    words = layout.words();
    int columns = Math.min(Descriptors.BLOCK, layout.windows().count());
    block = new float[layout.length()][columns];
    whitened = new float[whitening.components()][columns];
    points = new float[columns][whitening.components() + Centres.EXTRA];
    distances = new float[Centres.TILE][words];
    lowerHalf = new float[words / 2];
    upperHalf = new float[words / 2];
    pools = new float[layout.grid() * layout.grid()][words];
    windowsInRegion = new int[pools.length];
    for (int window = 0; window < layout.windows().count(); window++) {
      windowsInRegion[layout.region(window)]++;
    }
  }

  @Override
  public void extract(double[] image, double[] features) {
    descriptors.load(image);
    Arrays.fill(features, 0);
    int windows = layout.windows().count();
    for (int from = 0; from < windows; from += Descriptors.BLOCK) {
      int[] chosen = Shuffle.range(from, Math.min(windows, from + Descriptors.BLOCK));
      descriptors.gather(chosen, block, 0);
      descriptors.finish(block, chosen.length);
      whitening.apply(block, chosen.length, whitened, points, kernel);
      centres.measure(
          points,
          chosen.length,
          distances,
          kernel,
          (i, squares) -> activate(squares, pools[layout.region(chosen[i])]));
      for (int region = 0; region < pools.length; region++) {
        kernel.accumulate(pools[region], features, region * words, words);
        Arrays.fill(pools[region], 0);
      }
    }
    for (int region = 0; region < pools.length; region++) {
      for (int j = region * words; j < (region + 1) * words; j++) {
        features[j] /= windowsInRegion[region];
      }
    }
    if (layout.pooling() == VisualWords.Pooling.ROOT_MEAN) {
      Arrays.setAll(features, j -> Math.sqrt(features[j]));
    }
  }

  private void activate(float[] squaredDistances, float[] pool) {
    if (layout.encoding() == VisualWords.Encoding.HARD) {
      pool[Floats.argMin(squaredDistances, words)]++;
    } else {
      takeRoots(squaredDistances);
      addTriangle(squaredDistances, sum(squaredDistances) / words, pool);
    }
  }

  /** Rounding can leave a squared distance just below 0. */
  private static void takeRoots(float[] squares) {
    for (int k = 0; k < squares.length; k++) {
      squares[k] = (float) Math.sqrt(Math.abs(squares[k]));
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
  private float sum(float[] values) {
    float odd = 0;
    int n = values.length;
    float[] rest = values;
    if (n > SHORT_SUM) {
      System.arraycopy(values, 0, lowerHalf, 0, n / 2);
    }
    for (; n > SHORT_SUM; n /= 2) {
      odd += n % 2 * rest[n - 1];
      System.arraycopy(rest, n / 2, upperHalf, 0, n / 2);
      Floats.add(upperHalf, lowerHalf, n / 2);
      rest = lowerHalf;
    }
    return odd + Floats.sum(rest, n);
  }
}
