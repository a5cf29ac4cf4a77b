package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.Features;
import io.halfspace.features.Hog;
import io.halfspace.features.Transform;
import io.halfspace.features.VisualWords;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Where no line separates the classes, describe the rows by other numbers, in which one does. */
public final class Lesson09Features {
  record Findings(double ringByLine, double ringInPolar, Map<String, Double> byFeatures) {}

  private Lesson09Features() {}

  public static void main(String[] args) throws IOException {
    run(args.length > 0 ? Classroom.images(args) : scatteredDigits());
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> ring = ring();
    Transform polar =
        Features.from(x -> new double[] {Math.hypot(x[0], x[1]), Math.atan2(x[1], x[0])});
    Dataset<String> unrolled = Features.fit(ring, polar).apply(ring);
    Classifier<String> line = Trainer.softmax().fit(ring);
    Trainer choosy = Trainer.softmax().withRegularizer(Regularizer.l1(0.05)); // drops the angle
    Classifier<String> curved = choosy.withFeatures(polar).fit(ring);
    double byLine = line.evaluate(ring).accuracy();
    double inPolar = curved.evaluate(ring).accuracy();
    say(
        "A disc inside a ring: a line gets %.0f%% right, and a line in radius and angle %.0f%%.",
        100 * byLine, 100 * inPolar);
    Classroom.save(
        "09-ring",
        Pictures.decisionRegions(line, ring, "No line separates them", "x", "y"),
        Pictures.decisionRegions(
            choosy.fit(unrolled), unrolled, "In polar coordinates one does", "radius", "angle"),
        Pictures.decisionRegions(curved, ring, "The same line, seen in x and y", "x", "y"));

    Dataset<String> train = Classroom.atMost(5000, images.train());
    Dataset<String> test = Classroom.atMost(1000, images.test());
    int side = train.rows().schema().image().orElseThrow().width();
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(200));
    Map<String, Classifier<String>> models = new LinkedHashMap<>();
    models.put("pixels", trainer.fit(train));
    models.put("histogram", trainer.withFeatures(ChannelHistogram.of(16)).fit(train));
    models.put("HOG", trainer.withFeatures(Hog.defaults().withCellSize(side / 4)).fit(train));
    models.put("visual words", trainer.withFeatures(VisualWords.patches(96)).fit(train));
    Map<String, Double> byFeatures = new LinkedHashMap<>();
    say("%nTest accuracy on images in which things are not always in the same place:");
    models.forEach(
        (name, model) -> {
          byFeatures.put(name, model.evaluate(test).accuracy());
          say(
              "  %-13s %5.1f%% with %d features",
              name, 100 * byFeatures.get(name), model.weights()[0].length);
        });
    say(
        "A template of pixels needs things to stay put. A histogram forgets place, but shape as well.");
    say("HOG and visual words keep small shapes, and forget just where they were.");
    Classroom.save("09-visual-words", Pictures.visualWords(models.get("visual words")));
    return new Findings(byLine, inPolar, byFeatures);
  }

  private static Dataset<String> ring() {
    Random random = new Random(1);
    double[][] points = new double[200][];
    String[] labels = new String[points.length];
    for (int i = 0; i < points.length; i++) {
      labels[i] = i % 2 == 0 ? "disc" : "ring";
      double radius = 2 * (i % 2) + Math.sqrt(random.nextDouble());
      double angle = 2 * Math.PI * random.nextDouble();
      points[i] = new double[] {radius * Math.cos(angle), radius * Math.sin(angle)};
    }
    return Dataset.of(points, labels);
  }

  /** The bundled digits are neatly centred. This puts each somewhere on a 12 × 12 card. */
  static Split<String> scatteredDigits() {
    Dataset<String> digits = Samples.digits().mapLabels(String::valueOf);
    Random random = new Random(1);
    byte[][] cards = new byte[digits.size()][12 * 12];
    for (int i = 0; i < cards.length; i++) {
      double[] digit = digits.rows().row(i);
      int corner = 12 * random.nextInt(5) + random.nextInt(5);
      for (int k = 0; k < 64; k++) {
        cards[i][corner + 12 * (k / 8) + k % 8] = (byte) (int) (digit[k] * 255 / 16);
      }
    }
    return digits.withRows(Rows.ofImages(cards, ImageShape.grey(12, 12))).holdOut(0.2, 42);
  }
}
