package lessons;

import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.io.Cifar10;
import io.halfspace.io.Images;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** What the lessons share: their data, their printing and their folder of pictures. */
final class Classroom {
  static final Path PICTURES = Path.of("target", "lessons");

  private Classroom() {}

  /**
   * The bundled digits; or, if the lesson is given a folder, CIFAR-10 or images in one subfolder
   * per class.
   */
  static Split<String> images(String[] args) throws IOException {
    if (args.length == 0) {
      return Samples.digits().mapLabels(String::valueOf).holdOut(0.2, 42);
    }
    Path folder = Path.of(args[0]);
    if (Files.exists(folder.resolve("test_batch.bin"))
        || Files.exists(folder.resolve("cifar-10-batches-bin"))) {
      return new Split<>(Cifar10.train(folder), Cifar10.test(folder));
    }
    return Images.readFolder(folder, ImageShape.rgb(32, 32)).holdOut(0.2, 42);
  }

  /** About this many rows, with the classes in proportion, so that a lesson takes seconds. */
  static <L> Dataset<L> atMost(int rows, Dataset<L> data) {
    return data.size() <= rows ? data : data.holdOut(1 - (double) rows / data.size(), 1).train();
  }

  /**
   * Grey images of 8 × 8 pixels, centred and brought to one scale, for the lessons that do their
   * own arithmetic with given learning rates.
   */
  static Dataset<String> thumbnails(int count, Dataset<String> images) {
    Dataset<String> few = atMost(count, images);
    ImageShape shape = few.rows().schema().image().orElseThrow();
    List<Image> originals = new ArrayList<>();
    for (double[] row : rowsOf(few)) {
      byte[] pixels = new byte[row.length];
      for (int j = 0; j < row.length; j++) {
        pixels[j] = (byte) (int) row[j];
      }
      originals.add(Image.of(shape, pixels));
    }
    Dataset<String> small = few.withRows(Image.rows(originals, ImageShape.grey(8, 8)));
    double[][] rows = rowsOf(small);
    double unit = 4 * Math.sqrt(pixelVariance(small));
    for (int j = 0; j < rows[0].length; j++) {
      int pixel = j;
      double mean = Arrays.stream(rows).mapToDouble(row -> row[pixel]).average().orElseThrow();
      for (double[] row : rows) {
        row[j] = (row[j] - mean) / unit;
      }
    }
    return small.withRows(Rows.of(rows));
  }

  /** Few enough images for a linear model to learn by heart, and a random label on every fourth. */
  static Dataset<String> fewWithMistakes(int imagesPerPixel, Dataset<String> images) {
    Dataset<String> data =
        atMost(imagesPerPixel * Math.min(600, images.rows().schema().width()), images);
    Random random = new Random(1);
    List<String> labels = new ArrayList<>(data.labels());
    for (int i = 0; i < labels.size(); i += 4) {
      labels.set(i, data.classes().get(random.nextInt(data.classes().size())));
    }
    return Dataset.of(data.rows(), labels);
  }

  /** The mean variance of a pixel: the unit of λ on images that are only centred. */
  static double pixelVariance(Dataset<?> images) {
    double[][] rows = rowsOf(atMost(500, images));
    double sum = 0;
    for (int j = 0; j < rows[0].length; j++) {
      double mean = 0;
      double meanSquare = 0;
      for (double[] row : rows) {
        mean += row[j] / rows.length;
        meanSquare += row[j] * row[j] / rows.length;
      }
      sum += meanSquare - mean * mean;
    }
    return sum / rows[0].length;
  }

  static double[][] rowsOf(Dataset<?> data) {
    return IntStream.range(0, data.size()).mapToObj(data.rows()::row).toArray(double[][]::new);
  }

  static void say(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static String rounded(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> String.format(Locale.ROOT, "%.3f", value))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** Saves the pictures side by side as one file. */
  static void save(String name, BufferedImage... pictures) throws IOException {
    int width = Arrays.stream(pictures).mapToInt(BufferedImage::getWidth).sum();
    int height = Arrays.stream(pictures).mapToInt(BufferedImage::getHeight).max().orElseThrow();
    BufferedImage sheet = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = sheet.createGraphics();
    graphics.fillRect(0, 0, width, height);
    int x = 0;
    for (BufferedImage picture : pictures) {
      graphics.drawImage(picture, x, 0, null);
      x += picture.getWidth();
    }
    graphics.dispose();
    Path file = Files.createDirectories(PICTURES).resolve(name + ".png");
    ImageIO.write(sheet, "png", file.toFile());
    say("Saved %s", file.toAbsolutePath());
  }
}
