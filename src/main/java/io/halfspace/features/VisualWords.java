package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.vision.Codebook;
import io.halfspace.vision.Shapes;
import io.halfspace.vision.Windows;
import io.halfspace.vision.WordLayout;
import io.halfspace.vision.WordLearning;
import java.util.List;
import java.util.Objects;

/**
 * A bag of visual words (Coates, Lee and Ng 2011): f[region][k] pools, over the windows in a region
 * of the image, how strongly each window's descriptor x activates word cₖ.
 *
 * <p>Fitting samples descriptors from the training images, whitens them along their principal
 * components, and finds the words by k-means. An even number of patch words from 512 up is learned
 * as pairs c and −c, which takes half the work. The result is a {@link Vocabulary}. Immutable.
 */
public final class VisualWords implements Transform {
  static final String KIND = "visual-words";

  private static final int FROM_IMAGE = 0;
  private static final int MAX_WORDS = 65_536;
  private static final int MAX_WINDOWS_PER_SIDE = 32;

  private final Descriptor descriptor;
  private final int words;
  private final int windowSize;
  private final int stride;
  private final int grid;
  private final Encoding encoding;
  private final Pooling pooling;
  private final double varianceKept;

  /** What describes one window of an image. */
  public enum Descriptor {
    /** Its pixels, as (x − mean) / √(variance + 10), where 10 is for values from 0 to 255. */
    PATCH,
    /** Its 128 values of {@link DenseSift}. */
    SIFT
  }

  /** How a descriptor activates the words, given its distances dₖ = ‖x − cₖ‖ to them. */
  public enum Encoding {
    /** 1 for the nearest word and 0 for the others. */
    HARD,
    /** max(0, mean(d) − dₖ). */
    TRIANGLE
  }

  /** How a word's activations in a region become one feature. */
  public enum Pooling {
    /** Their mean. */
    MEAN,
    /** The square root of their mean, so that a repeated texture does not drown the rest. */
    ROOT_MEAN
  }

  private VisualWords(
      Descriptor descriptor,
      int words,
      int windowSize,
      int stride,
      int grid,
      Encoding encoding,
      Pooling pooling,
      double varianceKept) {
    Require.that(
        words >= 2 && words <= MAX_WORDS,
        "words must be from 2 to %d, but is %d",
        MAX_WORDS,
        words);
    this.descriptor = descriptor;
    this.words = words;
    this.windowSize = windowSize;
    this.stride = stride;
    this.grid = grid;
    this.encoding = Objects.requireNonNull(encoding, "encoding");
    this.pooling = Objects.requireNonNull(pooling, "pooling");
    this.varianceKept = varianceKept;
  }

  /**
   * Words for patches of 6 × 6 pixels (fewer in images below 12 × 12), with triangle encoding and
   * the root of the mean over 2 × 2 regions.
   */
  public static VisualWords patches(int words) {
    return new VisualWords(
        Descriptor.PATCH,
        words,
        FROM_IMAGE,
        FROM_IMAGE,
        2,
        Encoding.TRIANGLE,
        Pooling.ROOT_MEAN,
        0.99);
  }

  /**
   * Words for SIFT windows of 12 × 12 pixels (fewer in images below 24 × 24), with triangle
   * encoding and the mean over 2 × 2 regions.
   */
  public static VisualWords sift(int words) {
    return new VisualWords(
        Descriptor.SIFT, words, FROM_IMAGE, FROM_IMAGE, 2, Encoding.TRIANGLE, Pooling.MEAN, 0.99);
  }

  /**
   * With windows of this many pixels a side: from 2 to 18 for patches, a multiple of 4 for SIFT.
   */
  public VisualWords withWindowSize(int pixels) {
    Require.atLeast("windowSize", pixels, 2);
    return new VisualWords(
        descriptor, words, pixels, stride, grid, encoding, pooling, varianceKept);
  }

  /**
   * With this many pixels between windows. The default is the least that gives at most 32 a side.
   */
  public VisualWords withStride(int pixels) {
    Require.atLeast("stride", pixels, 1);
    return new VisualWords(
        descriptor, words, windowSize, pixels, grid, encoding, pooling, varianceKept);
  }

  /** With activations pooled over side × side regions, which gives side²·words features. */
  public VisualWords withGrid(int side) {
    Require.atLeast("grid", side, 1);
    return new VisualWords(
        descriptor, words, windowSize, stride, side, encoding, pooling, varianceKept);
  }

  /** With this way from distances to activations. */
  public VisualWords withEncoding(Encoding newEncoding) {
    return new VisualWords(
        descriptor, words, windowSize, stride, grid, newEncoding, pooling, varianceKept);
  }

  /** With this way from a region's activations to features. */
  public VisualWords withPooling(Pooling newPooling) {
    return new VisualWords(
        descriptor, words, windowSize, stride, grid, encoding, newPooling, varianceKept);
  }

  /**
   * With whitening that keeps the leading components with this share of the descriptors' variance;
   * 0.99 by default. Encoding takes time in proportion to their number. With 1, the distances are
   * those of ZCA whitening.
   */
  public VisualWords withVarianceKept(double share) {
    Require.that(
        share > 0 && share <= 1, "varianceKept must be above 0 and at most 1, but is %s", share);
    return new VisualWords(descriptor, words, windowSize, stride, grid, encoding, pooling, share);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public Vocabulary fit(Dataset<?> training, FitContext context) {
    WordLayout layout = layout(training.rows().schema());
    return new Learned(
        this,
        new WordLearning(
                layout, ImageEncoder.countedRows(training), context.seed(), context.threads())
            .learn(
                varianceKept,
                round ->
                    context
                        .progress()
                        .report("Learning visual words", round, WordLearning.ROUNDS)));
  }

  static Encoder restore(State saved, Schema input) {
    int size = saved.integer("words");
    VisualWords settings =
        (saved.constant("descriptor", Descriptor.class) == Descriptor.SIFT
                ? sift(size)
                : patches(size))
            .withWindowSize(saved.integer("windowSize"))
            .withStride(saved.integer("stride"))
            .withGrid(saved.integer("grid"))
            .withEncoding(saved.constant("encoding", Encoding.class))
            .withPooling(saved.constant("pooling", Pooling.class));
    return new Learned(settings, Codebook.restore(saved, settings.layout(input)));
  }

  private State state(Windows windows) {
    return Encoder.stateOf(KIND)
        .put("descriptor", descriptor)
        .put("words", words)
        .put("windowSize", windows.size())
        .put("stride", windows.stride())
        .put("grid", grid)
        .put("encoding", encoding)
        .put("pooling", pooling);
  }

  private WordLayout layout(Schema input) {
    ImageShape shape = Shapes.of(input, "VisualWords");
    int size = windowSize == FROM_IMAGE ? defaultWindowSize(shape) : windowSize;
    int room = Math.max(0, Math.max(shape.width(), shape.height()) - size);
    Windows windows =
        new Windows(shape, size, stride == FROM_IMAGE ? room / MAX_WINDOWS_PER_SIDE + 1 : stride);
    if (descriptor == Descriptor.SIFT) {
      DenseSift.defaults().withWindowSize(size); // checks the size
    }
    return new WordLayout(
        descriptor == Descriptor.SIFT,
        windows,
        words,
        grid,
        encoding == Encoding.HARD,
        pooling == Pooling.ROOT_MEAN);
  }

  private String featureName(int feature) {
    int region = feature / words;
    return Text.format(
        "%s word %d in region (%d, %d)",
        descriptor == Descriptor.SIFT ? "sift" : "patch",
        feature % words,
        region % grid,
        region / grid);
  }

  private int defaultWindowSize(ImageShape shape) {
    int half = Math.min(shape.width(), shape.height()) / 2;
    return descriptor == Descriptor.PATCH ? Math.clamp(half, 2, 6) : 4 * Math.clamp(half / 4, 1, 3);
  }

  @Override
  public String toString() {

    return "VisualWords."
        + (descriptor == Descriptor.PATCH ? "patches(" : "sift(")
        + words
        + ")"
        + (options().equals(usual().options()) ? "" : " with " + options());
  }

  private VisualWords usual() {
    return descriptor == Descriptor.PATCH ? patches(words) : sift(words);
  }

  private String options() {
    return Text.format(
        "window %s, stride %s, grid %d, %s, %s, variance %s",
        windowSize == FROM_IMAGE ? "automatic" : windowSize,
        stride == FROM_IMAGE ? "automatic" : stride,
        grid,
        encoding,
        pooling,
        varianceKept);
  }

  private static final class Learned extends ImageEncoder implements Vocabulary {
    private final VisualWords settings;
    private final Codebook codebook;

    Learned(VisualWords settings, Codebook codebook) {
      super(
          settings.usual(), // its name; a model file does not keep the options as they were given
          Schema.of(codebook.layout().windows().image()),
          (double) settings.grid * settings.grid * settings.words,
          settings::featureName,
          () -> codebook.newBag()::extract,
          codebook.addTo(settings.state(codebook.layout().windows())));
      this.settings = settings;
      this.codebook = codebook;
    }

    @Override
    public int size() {
      return settings.words;
    }

    @Override
    public Descriptor descriptor() {
      return settings.descriptor;
    }

    @Override
    public double[][] words() {
      return codebook.words();
    }

    @Override
    public List<Image> images() {
      return codebook.images();
    }
  }
}
