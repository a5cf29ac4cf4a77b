package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.check.PlugInCheck;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** A loss, a regularizer and a score function are each a value and its derivative. Write yours. */
public final class Lesson10YourOwn {
  record Findings(Map<String, Double> accuracy, double roughnessOfL2, double roughnessOfSmooth) {}

  private Lesson10YourOwn() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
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

  /** λ·Σ (w[j] − the weight above it)²: strokes should run on from one line to the next. */
  record Smoothness(double lambda, int width) implements Regularizer {
    @Override
    public double value(double[] w) {
      double sum = 0;
      for (int j = width; j < w.length; j++) {
        sum += (w[j] - w[j - width]) * (w[j] - w[j - width]);
      }
      return lambda * sum;
    }

    @Override
    public void addGradient(double[] w, double[] gradient) {
      for (int j = width; j < w.length; j++) {
        gradient[j] += 2 * lambda * (w[j] - w[j - width]);
        gradient[j - width] -= 2 * lambda * (w[j] - w[j - width]);
      }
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

  static Findings run(Split<String> images) throws IOException {
    PlugInCheck.verify(new WorstRival());
    PlugInCheck.verify(new Smoothness(1, 8));
    PlugInCheck.verify(new Distance());
    say("All three pass PlugInCheck.verify: right gradients, finite results, no shared state.");

    Dataset<String> train = Classroom.atMost(2000, images.train());
    int width = train.rows().schema().image().orElseThrow().width();
    double unit = Classroom.pixelVariance(train);
    Regularizer l2 = Regularizer.l2(0.002 * unit);
    Trainer trainer =
        Trainer.softmax()
            .withScaling(Scaling.center())
            .withRegularizer(l2)
            .withOptimizer(Optimizer.sgd().withSteps(300));
    Map<String, Classifier<String>> models = new LinkedHashMap<>();
    models.put("built-in parts", trainer.fit(train));
    models.put("own loss", trainer.withLoss(new WorstRival()).fit(train));
    models.put(
        "own regularizer",
        trainer.withRegularizer(new Smoothness(0.1 * unit, width).plus(l2)).fit(train));
    // A penalty would pull every prototype towards the mean image.
    models.put(
        "own score function",
        trainer
            .withScoreFunction(new Distance())
            .withScaling(Scaling.standardize())
            .withRegularizer(Regularizer.none())
            .fit(train));
    Map<String, Double> accuracy = new LinkedHashMap<>();
    say("The trainer takes them like its own, and finds a step size for each. Test accuracy:");
    models.forEach(
        (name, model) -> {
          accuracy.put(name, model.evaluate(images.test()).accuracy());
          say("  %-19s %.1f%%", name, 100 * accuracy.get(name));
        });

    double rough = roughness(models.get("built-in parts"), width);
    double smooth = roughness(models.get("own regularizer"), width);
    say(
        "Our penalty shows in the templates: their roughness is %.2f, where L2 leaves %.2f.",
        smooth, rough);
    Classroom.save(
        "10-smooth-templates",
        Pictures.weightTemplates(models.get("built-in parts"), "L2 alone"),
        Pictures.weightTemplates(
            models.get("own regularizer"), "With our penalty on vertical change"));
    return new Findings(accuracy, rough, smooth);
  }

  /** The penalty that we wrote, relative to the size of the weights. */
  private static double roughness(Classifier<?> model, int width) {
    return Arrays.stream(model.weights())
        .mapToDouble(w -> new Smoothness(1, width).value(w) / Regularizer.l2(1).value(w))
        .average()
        .orElseThrow();
  }
}
