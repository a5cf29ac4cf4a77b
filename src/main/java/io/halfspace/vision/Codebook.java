package io.halfspace.vision;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;

/** A learned vocabulary: the whitening of descriptors, and the words in whitened space. */
public final class Codebook {
  /** Whitened values stay far below this, and sums of its square still fit a float. */
  private static final double MAX_MAGNITUDE = 1e6;

  private final WordLayout layout;
  private final ValueRange range;
  private final Whitening whitening;
  private final float[][] words;
  private final Centres centres;

  Codebook(WordLayout layout, ValueRange range, Whitening whitening, float[][] words) {
    this.layout = layout;
    this.range = range;
    this.whitening = whitening;
    this.words = words;
    centres = new Centres(words);
  }

  /** The codebook that {@link #addTo} saved. */
  public static Codebook restore(State saved, WordLayout layout) {
    int length = layout.length();
    float[] mean = floats(saved, "mean", 1, 1, length)[0];
    float[][] projection = floats(saved, "projection", 1, length, length);
    float[][] words = floats(saved, "centres", layout.words(), layout.words(), projection.length);
    return new Codebook(layout, ValueRange.restore(saved), new Whitening(mean, projection), words);
  }

  private static float[][] floats(State saved, String name, int least, int most, int columns) {
    double[][] rows = saved.matrix(name);
    Require.that(
        least <= rows.length
            && rows.length <= most
            && Arrays.stream(rows).allMatch(row -> row.length == columns)
            && Arrays.stream(rows)
                .flatMapToDouble(Arrays::stream)
                .allMatch(value -> Math.abs(value) <= MAX_MAGNITUDE),
        "the array %s must have %d to %d rows of %d values, each of at most %.0f",
        name,
        least,
        most,
        columns,
        MAX_MAGNITUDE);
    return Floats.narrow(rows);
  }

  /** Adds what was learned to a state. */
  public State addTo(State state) {
    return range
        .addTo(state)
        .put("mean", Floats.widen(new float[][] {whitening.mean()}))
        .put("projection", Floats.widen(whitening.projection()))
        .put("centres", Floats.widen(words));
  }

  /** The settings that it was learned with. */
  public WordLayout layout() {
    return layout;
  }

  /** Scratch space for encoding images on one thread. */
  public BagOfWords newBag() {
    return new BagOfWords(layout, layout.newDescriptors(range), whitening, centres);
  }

  /** Each word as a descriptor, with the whitening undone. */
  public double[][] words() {
    double[][] descriptors = Floats.widen(words);
    for (int k = 0; k < descriptors.length; k++) {
      descriptors[k] = whitening.undo(descriptors[k]);
      Vectors.scale(layout.sift() ? 1 / SiftDescriptors.SCALE : 1, descriptors[k]);
    }
    return descriptors;
  }

  /** Each word as a small image. */
  public List<Image> images() {
    int side = layout.windows().size();
    ImageShape patch = new ImageShape(side, side, layout.windows().image().channels());
    return Arrays.stream(words())
        .map(word -> layout.sift() ? WordImages.stars(word) : WordImages.stretched(word, patch))
        .toList();
  }
}
