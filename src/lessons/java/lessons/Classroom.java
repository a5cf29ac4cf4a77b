package lessons;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.io.Cifar10;
import io.halfspace.io.Images;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** What the lessons share: their images, their printing and their folder of pictures. */
public final class Classroom {
  /** Where the pictures go. */
  public static final Path PICTURES = Path.of("target", "lessons");

  /** Any number would do; a fixed one makes every run print the same. */
  static final long SEED = 42;

  private Classroom() {}

  /**
   * Training and test images, with pixels from 0 to 255: the bundled digits; or, if the lesson is
   * given a folder, CIFAR-10 or images in one subfolder per class.
   */
  static Split<String> images(String[] args) throws IOException {
    if (args.length == 0) {
      return digits().holdOut(0.2, SEED);
    }
    Path folder = Path.of(args[0]);
    if (Files.exists(folder.resolve("test_batch.bin"))
        || Files.exists(folder.resolve("cifar-10-batches-bin"))) {
      return new Split<>(Cifar10.train(folder), Cifar10.test(folder));
    }
    return Images.readFolder(folder, ImageShape.rgb(32, 32)).holdOut(0.2, SEED);
  }

  /** The bundled digits, whose own pixels run only to 16. */
  static Dataset<String> digits() {
    Dataset<String> digits = Samples.digits().mapLabels(String::valueOf);
    return mapPixels(digits, pixel -> pixel * 255 / 16);
  }

  /** The images with each pixel changed, and then kept between 0 and 255. */
  static Dataset<String> mapPixels(Dataset<String> images, DoubleUnaryOperator change) {
    byte[][] changed = new byte[images.size()][shape(images).size()];
    for (int i = 0; i < changed.length; i++) {
      double[] row = images.rows().row(i);
      for (int j = 0; j < row.length; j++) {
        changed[i][j] = (byte) Math.clamp(Math.round(change.applyAsDouble(row[j])), 0, 255);
      }
    }
    return images.withRows(Rows.ofImages(changed, shape(images)));
  }

  static ImageShape shape(Dataset<?> images) {
    return images.rows().schema().image().orElseThrow();
  }

  /** About this many rows, with the classes in proportion, so that a lesson takes seconds. */
  static <L> Dataset<L> atMost(int rows, Dataset<L> data) {
    return data.size() <= rows ? data : data.holdOut(1 - (double) rows / data.size(), SEED).train();
  }

  /**
   * Grey images of 8 × 8 pixels, less the mean image and in units of the pixels' deviation. All
   * images then have about the same scale, so that one learning rate suits them all.
   */
  static Dataset<String> thumbnails(Dataset<String> images) {
    double[][] rows = rowsOf(images.withRows(images.rows().resized(ImageShape.grey(8, 8))));
    double[] mean = new double[rows[0].length];
    Arrays.setAll(mean, j -> Arrays.stream(rows).mapToDouble(row -> row[j]).sum() / rows.length);
    double squares = 0;
    for (double[] row : rows) {
      Arrays.setAll(row, j -> row[j] - mean[j]);
      squares += Arrays.stream(row).map(pixel -> pixel * pixel).sum();
    }
    double deviation = Math.sqrt(squares / rows.length / mean.length);
    for (double[] row : rows) {
      Arrays.setAll(row, j -> row[j] / deviation);
    }
    return images.withRows(Rows.of(rows));
  }

  /** The same images, with a random label on every fourth. */
  static Dataset<String> withNoisyLabels(Dataset<String> images) {
    Random random = new Random(SEED);
    List<String> labels = new ArrayList<>(images.labels());
    for (int i = 0; i < labels.size(); i += 4) {
      labels.set(i, images.classes().get(random.nextInt(images.classes().size())));
    }
    return Dataset.of(images.rows(), labels);
  }

  static double[][] rowsOf(Dataset<?> data) {
    return IntStream.range(0, data.size()).mapToObj(data.rows()::row).toArray(double[][]::new);
  }

  /**
   * Says which of two accuracies on the same images is the better, unless chance could explain the
   * gap: that is, unless it is within two standard errors.
   */
  static void compare(String first, double a, String second, double b, int images) {
    double error = Math.sqrt((a * (1 - a) + b * (1 - b)) / images);
    String verdict =
        Math.abs(a - b) <= 2 * error
            ? "On " + images + " images, that is too close to call."
            : "The " + (a > b ? "first" : "second") + " is clearly better.";
    say("%s: %.1f%%. %s: %.1f%%. %s", first, 100 * a, second, 100 * b, verdict);
  }

  /** Prints a line, with a point in its decimals whatever the locale. */
  public static void say(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static String rounded(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> String.format(Locale.ROOT, "%.3f", value))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** Saves the pictures side by side as one file. */
  public static void save(String name, BufferedImage... pictures) {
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
    try {
      Path file = Files.createDirectories(PICTURES).resolve(name + ".png");
      ImageIO.write(sheet, "png", file.toFile());
      say("Saved %s", file.toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
