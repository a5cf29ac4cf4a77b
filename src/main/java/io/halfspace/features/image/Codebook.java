package io.halfspace.features.image;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import io.halfspace.features.VisualWords.Descriptor;
import io.halfspace.features.VisualWords.Encoding;
import io.halfspace.features.VisualWords.Pooling;
import io.halfspace.features.Vocabulary;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A learned vocabulary: the whitening of descriptors, and the words in whitened space. */
public final class Codebook extends ImageTransform implements Vocabulary {
  /** Its name in a model file. */
  public static final String KIND = "visual-words";

  private final WordLayout layout;
  private final ValueRange range;
  private final Whitening whitening;
  private final float[][] words;
  private final Centres centres;

  Codebook(WordLayout layout, ValueRange range, Whitening whitening, float[][] words) {
    super(
        WordLayout.name(layout.descriptor(), words.length),
        layout.windows().image(),
        (double) layout.grid() * layout.grid() * words.length);
    this.layout = layout;
    this.range = range;
    this.whitening = whitening;
    this.words = words;
    centres = new Centres(words);
  }

  /** The transform that gave this state. */
  public static FittedTransform restore(SavedState saved) {
    WordLayout layout =
        new WordLayout(
            saved.choice("descriptor", Descriptor.class),
            Windows.restore(saved),
            saved.integer("words"),
            saved.integer("grid"),
            saved.choice("encoding", Encoding.class),
            saved.choice("pooling", Pooling.class));
    int length = layout.length();
    Whitening whitening =
        new Whitening(saved.array("mean", 1, length)[0], saved.array("projection", length, length));
    float[][] words = saved.array("centres", layout.words(), whitening.components());
    Require.that(
        words.length == layout.words(),
        "The saved %s has %d of its %d words",
        KIND,
        words.length,
        layout.words());
    return new Codebook(layout, ValueRange.restore(saved), whitening, words);
  }

  @Override
  public Optional<TransformState> state() {
    return SavedState.of(
        KIND,
        Map.of(
            "descriptor",
            layout.descriptor(),
            "windowSize",
            layout.windows().size(),
            "stride",
            layout.windows().stride(),
            "words",
            size(),
            "grid",
            layout.grid(),
            "encoding",
            layout.encoding(),
            "pooling",
            layout.pooling(),
            "low",
            range.low(),
            "high",
            range.high()),
        Map.of(
            "mean",
            Floats.widen(new float[][] {whitening.mean()}),
            "projection",
            Floats.widen(whitening.projection()),
            "centres",
            Floats.widen(words)));
  }

  @Override
  public Extractor newExtractor() {
    return new BagOfWords(layout, layout.newDescriptors(range), whitening, centres);
  }

  @Override
  public int size() {
    return words.length;
  }

  @Override
  public Descriptor descriptor() {
    return layout.descriptor();
  }

  @Override
  public double[][] words() {
    double[][] descriptors = Floats.widen(words);
    for (int k = 0; k < descriptors.length; k++) {
      descriptors[k] = whitening.undo(descriptors[k]);
      Vectors.scale(
          descriptor() == Descriptor.SIFT ? 1 / SiftDescriptors.SCALE : 1, descriptors[k]);
    }
    return descriptors;
  }

  @Override
  public List<Image> images() {
    int side = layout.windows().size();
    ImageShape patch = new ImageShape(side, side, shape().channels());
    return Arrays.stream(words())
        .map(
            word ->
                descriptor() == Descriptor.SIFT
                    ? WordImages.stars(word)
                    : WordImages.stretched(word, patch))
        .toList();
  }
}
