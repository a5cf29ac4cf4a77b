package lessons;

import static lessons.Classroom.compare;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.check.PlugInCheck;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.tuning.CrossValidation;
import java.io.IOException;
import java.util.Random;
import java.util.function.DoubleFunction;

/** A loss, a regularizer and a score function are each a value and its derivative. Write yours. */
public final class Lesson10YourOwn {
  private Lesson10YourOwn() {}

  public static void main(String[] args) throws IOException {
    ImageShape small = ImageShape.rgb(3, 2);
    PlugInCheck.verify(new WorstRival());
    PlugInCheck.verify(new Smoothness(1, small), small.size());
    PlugInCheck.verify(new Distance());
    say("All three pass PlugInCheck.verify: right gradients, finite results, no shared state.");

    Split<String> images = Classroom.images(args);
    Dataset<String> train = Classroom.atMost(1000, images.train());
    Dataset<String> test = Classroom.atMost(1000, images.test());
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(300));
    say("The trainer takes them like its own, and finds a step size for each. Test accuracy:");
    print("built-in parts", trainer.fit(train), test);
    print("our loss", trainer.withLoss(new WorstRival()).fit(train), test);
    // A penalty would pull every prototype towards the mean image.
    Trainer prototypes =
        trainer.withScoreFunction(new Distance()).withRegularizer(Regularizer.none());
    print("our score function", prototypes.fit(train), test);

    // At most 100 images to train on, which leaves many for a sharp test.
    Split<String> few =
        grainy(train).holdOut(Math.max(0.5, 1 - 100.0 / train.size()), Classroom.SEED);
    smoothAwayNoise(few.train(), few.test());
  }

  /** max(0, s[rival] − s[y] + 1): only the strongest wrong class counts (Crammer and Singer). */
  record WorstRival() implements Loss {
    @Override
    public double evaluate(double[] scores, int label, double[] gradient) {
      int rival = label == 0 ? 1 : 0;
      for (int j = 0; j < scores.length; j++) {
        if (j != label && scores[j] > scores[rival]) {
          rival = j;
        }
      }
      double loss = Math.max(0, scores[rival] - scores[label] + 1);
      if (loss > 0) {
        gradient[rival] = 1;
        gradient[label] = -1;
      }
      return loss;
    }

    @Override
    public boolean isSmooth() {
      return false;
    }
  }

  /** λ·Σ (a weight − its neighbour)², across and down: a template should change gently. */
  record Smoothness(double lambda, ImageShape shape) implements Regularizer {
    @Override
    public double value(double[] w) {
      return valueAndGradient(w, new double[w.length]);
    }

    @Override
    public void addGradient(double[] w, double[] gradient) {
      valueAndGradient(w, gradient);
    }

    private double valueAndGradient(double[] w, double[] gradient) {
      double sum = 0;
      for (int j = 0; j < w.length; j++) {
        // At an edge a pixel is its own neighbour, which costs nothing.
        int left = j % shape.width() > 0 ? j - 1 : j;
        int above = j / shape.width() % shape.height() > 0 ? j - shape.width() : j;
        for (int neighbour : new int[] {left, above}) {
          double step = w[j] - w[neighbour];
          sum += lambda * step * step;
          gradient[j] += 2 * lambda * step;
          gradient[neighbour] -= 2 * lambda * step;
        }
      }
      return sum;
    }
  }

  /** s[c] = b[c] − ‖x − w[c]‖² / features: each row of W is a prototype, and the nearest wins. */
  record Distance() implements ScoreFunction {
    @Override
    public void forward(Parameters p, Batch batch, double[][] scores) {
      double[] x = new double[batch.features()];
      for (int i = 0; i < batch.size(); i++) {
        batch.row(i, x);
        for (int c = 0; c < scores[i].length; c++) {
          double[] w = p.weights()[c];
          double squares = 0;
          for (int j = 0; j < x.length; j++) {
            squares += (x[j] - w[j]) * (x[j] - w[j]);
          }
          scores[i][c] = p.bias()[c] - squares / x.length;
        }
      }
    }

    @Override
    public void backward(Parameters p, Batch batch, double[][] dScores, Parameters gradient) {
      double[] x = new double[batch.features()];
      for (int i = 0; i < batch.size(); i++) {
        batch.row(i, x);
        for (int c = 0; c < dScores[i].length; c++) {
          gradient.bias()[c] += dScores[i][c];
          for (int j = 0; j < x.length; j++) {
            gradient.weights()[c][j] += dScores[i][c] * 2 * (x[j] - p.weights()[c][j]) / x.length;
          }
        }
      }
    }
  }

  /** A model of a few grainy images learns their grain, unless it knows that shapes are smooth. */
  private static void smoothAwayNoise(Dataset<String> train, Dataset<String> test) {
    ImageShape shape = Classroom.shape(train);
    Classifier<String> plain = bestOf(Regularizer::l2, train);
    // Smoothness alone would let a template grow as long as it is flat, so a little L2 stays.
    Classifier<String> ours =
        bestOf(lambda -> new Smoothness(lambda, shape).plus(Regularizer.l2(lambda / 10)), train);
    say("%nOur regularizer is for noise, so we train on %d grainy images.", train.size());
    compare(
        "With our regularizer",
        ours.evaluate(test).accuracy(),
        "L2 alone",
        plain.evaluate(test).accuracy(),
        test.size());
    Classroom.save(
        "10-smooth-templates",
        Pictures.weightTemplates(plain, "L2 alone"),
        Pictures.weightTemplates(ours, "With our penalty on rough templates"));
  }

  /** To be fair, each penalty gets its best λ. Pixels run to 255, so it takes a large one. */
  private static Classifier<String> bestOf(
      DoubleFunction<Regularizer> penalty, Dataset<String> train) {
    Trainer trainer = Trainer.softmax().withScaling(Scaling.center());
    return CrossValidation.of(3).chooseLambda(trainer, train, penalty, 1e4, 1e3, 1e2).classifier();
  }

  /** The images at 16 × 16 pixels, under noise whose deviation is half their range. */
  private static Dataset<String> grainy(Dataset<String> images) {
    Random random = new Random(Classroom.SEED);
    ImageShape shape = new ImageShape(16, 16, Classroom.shape(images).channels());

    return Classroom.mapPixels(
        images.withRows(images.rows().resized(shape)),
        pixel -> pixel + 128 * random.nextGaussian());
  }

  private static void print(String name, Classifier<String> model, Dataset<String> test) {
    say("  %-19s %.1f%%", name, 100 * model.evaluate(test).accuracy());
  }
}
