package io.halfspace.pictures;

import io.halfspace.Classifier;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.effects.Curve;
import io.halfspace.effects.Effect;
import io.halfspace.effects.Effects;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Hog;
import io.halfspace.features.Vocabulary;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.History;
import io.halfspace.pictures.Gallery.Tile;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each picture is one call that returns an image, labelled with the names of the classes. Save it
 * with {@code ImageIO.write(picture, "png", file)}. No display is needed, but the system must have
 * a font for the script of the labels. {@link Chart} draws numbers of your own.
 */
public final class Pictures {
  private static final String TEMPLATES = "Weight templates";
  private static final int MOST_TEMPLATES = 100;
  private static final int MOST_WORDS = 400;
  private static final int MISTAKES_BY_DEFAULT = 24;
  private static final int MOST_MISTAKES = 400;
  private static final int CURVES_BY_DEFAULT = 9;
  private static final int MOST_CURVES = 60;
  private static final int SAMPLE_SIDE = 64;
  private static final int MEAN_SIDE = 256;
  private static final int DESCRIBED_SIDE = 128;

  /** Standardising gives a pixel that is seldom lit a huge weight, which must not set the scale. */
  private static final double LARGEST_OVER_MEDIAN = 5;

  /** The share of the weights that are shown at full strength. */
  private static final double CLIPPED_IN_GREY = 0.02;

  /** Less, since clipping one channel shifts the hue. */
  private static final double CLIPPED_IN_COLOUR = 0.003;

  private Pictures() {}

  /**
   * Each row of W as an image: the template that its class is matched against. Shows the first 100
   * classes. All share one scale, which clips the few largest weights.
   *
   * @param model trained on the pixels of images; {@code Scaling.center()} gives the clearest
   */
  public static BufferedImage weightTemplates(Classifier<?> model) {
    return weightTemplates(model, TEMPLATES);
  }

  /** The same under a title of your own. */
  public static BufferedImage weightTemplates(Classifier<?> model, String title) {
    Require.that(
        model.transforms().isEmpty(),
        "The model's weights belong to the features %s, not to pixels; train without withFeatures",
        model.transforms());
    return templates(
        model,
        title,
        model
            .schema()
            .image()
            .orElseThrow(() ->
                Require.failure(
                    "The model was trained on rows of %d numbers, not on images; give their shape: weightTemplates(model, ImageShape.grey(width, height))",
                    model.schema().width())));
  }

  /** The same for a model that does not know that its features are the pixels of this shape. */
  public static BufferedImage weightTemplates(Classifier<?> model, ImageShape shape) {
    return templates(model, TEMPLATES, shape);
  }

  private static BufferedImage templates(Classifier<?> model, String title, ImageShape shape) {
    double[][] weights = model.weights();
    int classes = model.classes().size();
    Require.that(
        weights.length == classes
            && Arrays.stream(weights).allMatch(row -> row.length == shape.size()),
        "Templates of %s need %d rows of %d weights, but the model has %d rows of %d",
        shape,
        classes,
        shape.size(),
        weights.length,
        weights[0].length);
    int shown = Math.min(classes, MOST_TEMPLATES);
    double[] sizes =
        Arrays.stream(weights, 0, shown)
            .flatMapToDouble(Arrays::stream)
            .map(Math::abs)
            .filter(size -> size > 0)
            .sorted()
            .toArray();
    boolean grey = shape.channels() == 1;
    double limit =
        sizes.length == 0
            ? 1
            : Math.min(
                LARGEST_OVER_MEDIAN * sizes[sizes.length / 2],
                sizes[(int) ((1 - (grey ? CLIPPED_IN_GREY : CLIPPED_IN_COLOUR)) * sizes.length)]);
    List<Tile> tiles =
        IntStream.range(0, shown)
            .mapToObj(c ->
                new Tile(
                    grey
                        ? Gallery.signed(weights[c], shape, limit)
                        : Gallery.pixels(weights[c], shape, -limit, limit),
                    List.of(String.valueOf(model.classes().get(c)))))
            .toList();
    return Gallery.draw(
        TextTable.oneLine(title) + Gallery.firstOf(shown, classes),
        tiles,
        shown <= 20 ? 5 : 10,
        shown <= 20 ? 128 : 64,
        grey
            ? "A bright pixel raises the score where the template is red, and lowers it where blue."
            : "Grey is a weight of 0. A colour raises the score where the template shows it.");
  }

  /**
   * The plane of two features, coloured by what the model predicts, with up to 5,000 of the rows as
   * points. The axes take the names of a table's columns.
   */
  public static <L> BufferedImage decisionRegions(Classifier<L> model, Dataset<L> data) {
    return decisionRegions(model, data, 0);
  }

  /**
   * The same, paler in the margins: where the best score leads the next by less than {@code
   * margin}, which is 1 for {@code Trainer.svm()}.
   */
  public static <L> BufferedImage decisionRegions(
      Classifier<L> model, Dataset<L> data, double margin) {
    Regions<L> regions = new Regions<>(model, data, margin);
    List<Column> columns = data.rows().schema().columns();
    return regions.draw(
        "Decision regions",
        columns.isEmpty() ? "feature 0" : columns.get(0).name(),
        columns.isEmpty() ? "feature 1" : columns.get(1).name());
  }

  /** Decision regions with a title and names for the axes. */
  public static <L> BufferedImage decisionRegions(
      Classifier<L> model, Dataset<L> data, String title, String xName, String yName) {
    return decisionRegions(model, data, 0, title, xName, yName);
  }

  /** The same, paler where the best score leads the next by less than the margin. */
  public static <L> BufferedImage decisionRegions(
      Classifier<L> model,
      Dataset<L> data,
      double margin,
      String title,
      String xName,
      String yName) {
    return new Regions<>(model, data, margin).draw(title, xName, yName);
  }

  /** The loss at each step of training, and after each epoch on the validation rows, if any. */
  public static BufferedImage lossCurve(History history) {
    return Charts.loss(history).draw();
  }

  /** The same at this size in pixels. */
  public static BufferedImage lossCurve(History history, int width, int height) {
    return Charts.loss(history).withSize(width, height).draw();
  }

  /** The accuracy in each epoch, on the training rows and on the validation rows, if any. */
  public static BufferedImage accuracyCurve(History history) {
    return Charts.accuracy(history).draw();
  }

  /** The same at this size in pixels. */
  public static BufferedImage accuracyCurve(History history, int width, int height) {
    return Charts.accuracy(history).withSize(width, height).draw();
  }

  /** The ROC curve of one class against the rest, with its area. */
  public static <L> BufferedImage roc(Evaluation<L> evaluation, L label) {
    return roc(evaluation, label, Chart.WIDTH, Chart.HEIGHT);
  }

  /** The same at this size in pixels. */
  public static <L> BufferedImage roc(Evaluation<L> evaluation, L label, int width, int height) {
    return Charts.roc(evaluation.roc(label), label).withSize(width, height).draw();
  }

  /** The precision of one class against its recall, with the average precision as its area. */
  public static <L> BufferedImage precisionRecall(Evaluation<L> evaluation, L label) {
    return precisionRecall(evaluation, label, Chart.WIDTH, Chart.HEIGHT);
  }

  /** The same at this size in pixels. */
  public static <L> BufferedImage precisionRecall(
      Evaluation<L> evaluation, L label, int width, int height) {
    return Charts.precisionRecall(evaluation.precisionRecall(label), label)
        .withSize(width, height)
        .draw();
  }

  /** The first five images of each class, for the first 20 classes. */
  public static BufferedImage samples(Dataset<?> images) {
    return samples(images, SAMPLE_SIDE);
  }

  /** The same with each image about {@code side} pixels large, at most 512. */
  public static BufferedImage samples(Dataset<?> images, int side) {
    return new Album(images, side).samples();
  }

  /** The mean of the images, which is what {@code Scaling.center()} subtracts from each. */
  public static BufferedImage meanImage(Dataset<?> images) {
    return meanImage(images, MEAN_SIDE);
  }

  /** The same about {@code side} pixels large, at most 512. */
  public static BufferedImage meanImage(Dataset<?> images, int side) {
    return new Album(images, side).mean();
  }

  /** The first six images, and under each its HOG: a star of the edges in each cell. */
  public static BufferedImage hog(Dataset<?> images, Hog hog) {
    return hog(images, hog, DESCRIBED_SIDE);
  }

  /** The same with each image about {@code side} pixels large, at most 512. */
  public static BufferedImage hog(Dataset<?> images, Hog hog, int side) {
    return new Album(images, side).hog(hog);
  }

  /**
   * The first six images, and under each the SIFT descriptor of one window that is as large as
   * fits: a star of the gradients in each of its 4 × 4 cells.
   */
  public static BufferedImage sift(Dataset<?> images) {
    return sift(images, DESCRIBED_SIDE);
  }

  /** The same with each image about {@code side} pixels large, at most 512. */
  public static BufferedImage sift(Dataset<?> images, int side) {
    return new Album(images, side).sift();
  }

  /**
   * The confusion matrix as a heat map. A cell's depth of colour shows its share of the true class.
   * Of more than 30 classes, it shows those in the commonest mistakes.
   */
  public static BufferedImage confusionMatrix(Evaluation<?> evaluation) {
    return HeatMap.draw(evaluation);
  }

  /**
   * The curves of the most important columns, nine at most, for one label and on one scale. Of a
   * column's categories it shows the twelve commonest.
   */
  public static <L> BufferedImage curves(Effects<L> effects, L label) {
    return curves(
        effects.importance().stream()
            .map(Effect::name)
            .filter(effects::hasCurve)
            .limit(CURVES_BY_DEFAULT)
            .map(column -> effects.curve(column, label))
            .toList(),
        "The effect of each column on " + label);
  }

  /** The same for curves of your own choice, up to 60. */
  public static BufferedImage curves(List<Curve> curves, String title) {
    Require.that(
        !curves.isEmpty() && curves.size() <= MOST_CURVES,
        "A picture takes 1 to %d curves, of columns that hold numbers or categories, but there are %d",
        MOST_CURVES,
        curves.size());
    return CurvePanels.draw(title, curves);
  }

  /**
   * The joint effect of two columns on one label as a heat map: red for it, and blue against.
   * Numbers are spaced by their quantiles.
   */
  public static <L> BufferedImage heatMap(
      Effects<L> effects, String first, String second, L label) {
    return SurfaceMap.draw("The joint effect on " + label, effects.surface(first, second, label));
  }

  /** Up to 24 of the images that the model gets wrong, with the true and the predicted class. */
  public static <L> BufferedImage misclassified(Classifier<L> model, Dataset<L> images) {
    return misclassified(model, images, MISTAKES_BY_DEFAULT);
  }

  /** The same with up to {@code limit} images, at most 400, spread evenly over the mistakes. */
  public static <L> BufferedImage misclassified(Classifier<L> model, Dataset<L> images, int limit) {
    Require.that(
        1 <= limit && limit <= MOST_MISTAKES,
        "The limit must be from 1 to %d, but is %d",
        MOST_MISTAKES,
        limit);
    ImageShape shape =
        images
            .rows()
            .schema()
            .image()
            .or(model.schema()::image)
            .orElseThrow(() -> Album.notImages(images));
    int[] wrong = model.evaluate(images).misclassifiedRows();
    String title = Text.format("Misclassified: %d of %d images", wrong.length, images.size());
    if (wrong.length == 0) {
      return Gallery.draw(title, List.of(), 1, 0, "");
    }
    Dataset<L> shown =
        images.subset(
            Arrays.stream(Shuffle.sample(wrong.length, limit)).map(k -> wrong[k]).toArray());
    List<L> predicted = model.predict(shown);
    List<BufferedImage> pictures = Album.pictures(shown.rows(), shape);
    List<Tile> tiles =
        IntStream.range(0, shown.size())
            .mapToObj(i ->
                new Tile(
                    pictures.get(i),
                    List.of("is " + shown.labels().get(i), "called " + predicted.get(i))))
            .toList();
    return Gallery.draw(
        title + (limit < wrong.length ? "; " + limit + " shown" : ""),
        tiles,
        Math.max(6, (int) Math.sqrt(tiles.size())),
        96,
        "");
  }

  /** The visual words that a model learned; of several vocabularies, the first. */
  public static BufferedImage visualWords(Classifier<?> model) {
    return visualWords(
        vocabularies(model.transforms())
            .findFirst()
            .orElseThrow(() ->
                Require.failure(
                    "The model has no visual words; train it with withFeatures(VisualWords.patches(words))")));
  }

  /** The first 400 words of a vocabulary. */
  public static BufferedImage visualWords(Vocabulary vocabulary) {
    List<Tile> tiles =
        vocabulary.images().stream()
            .limit(MOST_WORDS)
            .map(word ->
                new Tile(Gallery.pixels(word.asRows().row(0), word.shape(), 0, 255), List.of()))
            .toList();
    return Gallery.draw(
        "Visual words" + Gallery.firstOf(tiles.size(), vocabulary.size()),
        tiles,
        (int) Math.ceil(Math.sqrt(1.5 * tiles.size())),
        tiles.size() <= 100 ? 48 : 36,
        "");
  }

  private static Stream<Vocabulary> vocabularies(List<FittedTransform> transforms) {
    return transforms.stream().filter(Vocabulary.class::isInstance).map(Vocabulary.class::cast);
  }
}
