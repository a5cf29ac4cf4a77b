package lessons;

import static lessons.Classroom.compare;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Split;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.DenseSift;
import io.halfspace.features.Features;
import io.halfspace.features.Hog;
import io.halfspace.features.Transform;
import io.halfspace.features.VisualWords;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.Random;

/** Where no line separates the classes, describe the rows by other numbers, in which one does. */
public final class Lesson09Features {
  private Lesson09Features() {}

  public static void main(String[] args) throws IOException {
    unrollARing();
    Split<String> images = args.length > 0 ? Classroom.images(args) : scatteredDigits();
    describeImages(Classroom.atMost(3000, images.train()), Classroom.atMost(1000, images.test()));
  }

  private static void unrollARing() {
    Dataset<String> ring = ring();
    Transform polar =
        Features.from(x -> new double[] {Math.hypot(x[0], x[1]), Math.atan2(x[1], x[0])});
    Dataset<String> unrolled = Features.fit(ring, polar).apply(ring);
    Classifier<String> line = Trainer.softmax().fit(ring);
    // The angle says nothing about the class, and L1 drops it, which makes the picture plainer.
    Trainer choosy = Trainer.softmax().withRegularizer(Regularizer.l1(0.05));
    Classifier<String> curved = choosy.withFeatures(polar).fit(ring);
    say(
        "A disc inside a ring: a line gets %.0f%% right, and a line in radius and angle %.0f%%.",
        100 * line.evaluate(ring).accuracy(), 100 * curved.evaluate(ring).accuracy());
    Classroom.save(
        "09-ring",
        Pictures.decisionRegions(line, ring, "No line separates them", "x", "y"),
        Pictures.decisionRegions(
            choosy.fit(unrolled), unrolled, "In polar coordinates one does", "radius", "angle"),
        Pictures.decisionRegions(curved, ring, "The same line, seen in x and y", "x", "y"));
  }

  private static void describeImages(Dataset<String> train, Dataset<String> test) {
    // Both descriptors divide the image into 4 × 4 cells.
    int side = Classroom.shape(train).width();
    Hog hog = Hog.defaults().withCellSize(side / 4);
    DenseSift sift = DenseSift.defaults().withWindowSize(side);
    Trainer trainer = Trainer.softmax();

    say("%nPixels need things to stay put. A histogram forgets place, but shape as well.");
    say("HOG, SIFT and visual words keep small shapes, and forget just where they were.");
    double byPixels = test("pixels", trainer.fit(train), test);
    test("histogram", trainer.withFeatures(ChannelHistogram.of(16)).fit(train), test);
    double byHog = test("HOG", trainer.withFeatures(hog).fit(train), test);
    test("SIFT", trainer.withFeatures(sift).fit(train), test);
    Classifier<String> words = trainer.withFeatures(VisualWords.patches(96)).fit(train);
    test("visual words", words, test);
    compare("HOG", byHog, "Pixels", byPixels, test.size());

    Classroom.save("09-hog", Pictures.hog(test, hog));
    Classroom.save("09-sift", Pictures.sift(test));
    Classroom.save("09-visual-words", Pictures.visualWords(words));
  }

  /** Prints the test accuracy, and returns it. */
  private static double test(String name, Classifier<String> model, Dataset<String> test) {
    double accuracy = model.evaluate(test).accuracy();
    say("  %-13s %5.1f%% right with %d features", name, 100 * accuracy, model.weights()[0].length);
    return accuracy;
  }

  /** The disc reaches to a radius of 1, and the ring from 2 to 3. */
  private static Dataset<String> ring() {
    Random random = new Random(Classroom.SEED);
    double[][] points = new double[200][];
    String[] labels = new String[points.length];
    for (int i = 0; i < points.length; i++) {
      boolean inDisc = i % 2 == 0;
      double radius = (inDisc ? 0 : 2) + Math.sqrt(random.nextDouble());
      double angle = 2 * Math.PI * random.nextDouble();
      points[i] = new double[] {radius * Math.cos(angle), radius * Math.sin(angle)};
      labels[i] = inDisc ? "disc" : "ring";
    }
    return Dataset.of(points, labels);
  }

  /** The bundled digits are neatly centred. This puts each somewhere on a larger card. */
  private static Split<String> scatteredDigits() {
    Dataset<String> digits = Classroom.digits();
    int side = Classroom.shape(digits).width();
    int card = 12;
    Random random = new Random(Classroom.SEED);
    byte[][] cards = new byte[digits.size()][card * card];
    for (int i = 0; i < cards.length; i++) {
      double[] digit = digits.rows().row(i);
      int left = random.nextInt(card - side + 1);
      int top = random.nextInt(card - side + 1);
      for (int k = 0; k < digit.length; k++) {
        cards[i][(top + k / side) * card + left + k % side] = (byte) (int) digit[k];
      }
    }
    return digits
        .withRows(Rows.ofImages(cards, ImageShape.grey(card, card)))
        .holdOut(0.2, Classroom.SEED);
  }
}
