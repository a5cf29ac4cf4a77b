package io.halfspace.pictures;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.features.DenseSift;
import io.halfspace.features.Features;
import io.halfspace.features.Hog;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.pictures.Gallery.Tile;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Pictures of a set of images, each image about {@code side} pixels large. */
record Album(Dataset<?> images, int side) {
  private static final int LARGEST_SIDE = 512;
  private static final int MOST_CLASSES = 20;
  private static final int SAMPLES_PER_CLASS = 5;
  private static final int MOST_DESCRIBED = 6;

  Album {
    Require.that(
        1 <= side && side <= LARGEST_SIDE,
        "An image's side must be from 1 to %d pixels, but is %d",
        LARGEST_SIDE,
        side);
    images.rows().schema().image().orElseThrow(() -> notImages(images));
  }

  static IllegalArgumentException notImages(Dataset<?> data) {
    return Require.failure(
        "The rows are %d numbers, not images; give their shape: data.withRows(data.rows().asImages(shape))",
        data.rows().schema().width());
  }

  /** The rows as images, on one scale: pixels may run to 1, to 16 or to 255, or be centred. */
  static List<BufferedImage> pictures(Rows rows, ImageShape shape) {
    DoubleSummaryStatistics range = range(rows);
    return IntStream.range(0, rows.size())
        .mapToObj(i -> Gallery.pixels(rows.row(i), shape, range.getMin(), range.getMax()))
        .toList();
  }

  /** A column for each class, with its first few images. */
  BufferedImage samples() {
    int[] classOfRow = images.classIndices();
    int classes = Math.min(MOST_CLASSES, images.classes().size());
    double zoom = Gallery.zoom(shape().width(), shape().height(), side);
    int width = Math.max(1, (int) (zoom * shape().width()));
    int height = Math.max(1, (int) (zoom * shape().height()));
    int down = height + 2;
    List<Tile> columns = new ArrayList<>();
    for (int c = 0; c < classes; c++) {
      int wanted = c;
      int[] first =
          IntStream.range(0, classOfRow.length)
              .filter(i -> classOfRow[i] == wanted)
              .limit(SAMPLES_PER_CLASS)
              .toArray();
      BufferedImage column =
          new BufferedImage(width, SAMPLES_PER_CLASS * down - 2, BufferedImage.TYPE_INT_ARGB);
      Graphics2D graphics = column.createGraphics();
      List<BufferedImage> pictures =
          first.length == 0 ? List.of() : pictures(images.rows().subset(first), shape());
      for (int k = 0; k < first.length; k++) {
        graphics.drawImage(pictures.get(k), 0, k * down, width, height, null);
      }
      graphics.dispose();
      columns.add(new Tile(column, List.of(String.valueOf(images.classes().get(c)))));
    }
    return Gallery.draw(
        "Images by class" + Gallery.firstOf(classes, images.classes().size()),
        columns,
        10,
        Math.max(width, SAMPLES_PER_CLASS * down - 2),
        "");
  }

  BufferedImage mean() {
    double[] weights = images.rowWeights();
    double total = Arrays.stream(weights).sum();
    double[] mean = new double[shape().size()];
    for (int i = 0; i < images.size(); i++) {
      Vectors.addScaled(weights[i] / total, images.rows().row(i), mean);
    }
    DoubleSummaryStatistics range = range(images.rows());
    Tile tile = new Tile(Gallery.pixels(mean, shape(), range.getMin(), range.getMax()), List.of());
    return Gallery.draw(
        Text.format("The mean of %,d images", images.size()), List.of(tile), 1, side, "");
  }

  BufferedImage hog(Hog hog) {
    Features features = Features.fit(images, hog);
    Stars stars = new Stars(shape(), side, hog.cellSize(), hog.orientations());
    return described(
        "What HOG sees",
        row -> stars.ofHog(features.apply(row), hog.blockSize()),
        "A stroke runs along an edge in its cell. Strong edges are bright.");
  }

  /** One window, over the largest square at the top left that divides into its 4 × 4 cells. */
  BufferedImage sift() {
    int cell = Math.max(1, Math.min(shape().width(), shape().height()) / Stars.SIFT_CELLS);
    int window = Stars.SIFT_CELLS * cell;
    Features features = Features.fit(images, new DenseSift(window, window));
    Stars stars = new Stars(shape(), side, cell, Stars.SIFT_DIRECTIONS);
    return described(
        "What SIFT sees",
        row -> stars.ofSift(features.apply(row)),
        "A ray points from dark to light in its cell. Strong gradients are bright.");
  }

  /** The first few images, and under each what a descriptor makes of it. */
  private BufferedImage described(
      String title, Function<double[], BufferedImage> descriptor, String note) {
    Rows rows = images.range(0, Math.min(MOST_DESCRIBED, images.size())).rows();
    List<Tile> tiles = new ArrayList<>();
    pictures(rows, shape()).forEach(picture -> tiles.add(new Tile(picture, List.of())));
    for (int i = 0; i < rows.size(); i++) {
      tiles.add(new Tile(descriptor.apply(rows.row(i)), List.of()));
    }
    return Gallery.draw(title, tiles, rows.size(), side, note);
  }

  private ImageShape shape() {
    return images.rows().schema().image().orElseThrow();
  }

  /** Of all the pixels and 0. */
  private static DoubleSummaryStatistics range(Rows rows) {
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    range.accept(0);
    IntStream.range(0, rows.size()).forEach(i -> Arrays.stream(rows.row(i)).forEach(range));
    return range;
  }
}
