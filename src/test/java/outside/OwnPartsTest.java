package outside;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.StopReason;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Trains with a loss, a regularizer, a score function and an optimizer that the library has never
 * seen.
 */
class OwnPartsTest {
  private static final Split<String> IRIS = Samples.iris().holdOut(0.3, 1);

  /** Σ log(1 + exp(s[j] − s[y])) over the wrong classes, in some unit. */
  private record PairwiseLogistic(double unit) implements Loss {
    @Override
    public double evaluate(double[] scores, int label, double[] gradient) {
      double loss = 0;
      for (int j = 0; j < scores.length; j++) {
        if (j != label) {
          double lead = scores[j] - scores[label];
          loss += Math.max(0, lead) + Math.log1p(Math.exp(-Math.abs(lead)));
          gradient[j] = unit / (1 + Math.exp(-lead));
          gradient[label] -= gradient[j];
        }
      }
      return unit * loss;
    }
  }

  /** λ·‖w‖ with its tip rounded off. */
  private record Length(double lambda) implements Regularizer {
    @Override
    public double value(double[] w) {
      return lambda * Math.sqrt(1 + dot(w, w));
    }

    @Override
    public void addGradient(double[] w, double[] gradient) {
      double length = Math.sqrt(1 + dot(w, w));
      Arrays.setAll(gradient, j -> gradient[j] + lambda * w[j] / length);
    }
  }

  /** s[c] = 5·cos(x, w[c]) + b[c]. */
  private static final class Cosine implements ScoreFunction {
    @Override
    public void forward(Parameters p, Batch batch, double[][] scores) {
      double[] x = new double[batch.features()];
      for (int i = 0; i < batch.size(); i++) {
        batch.row(i, x);
        for (int c = 0; c < scores[i].length; c++) {
          scores[i][c] = score(x, p.weights()[c]) + p.bias()[c];
        }
      }
    }

    static double score(double[] x, double[] w) {
      return 5 * dot(x, w) / Math.sqrt(dot(x, x) * dot(w, w));
    }

    @Override
    public void backward(Parameters p, Batch batch, double[][] dScores, Parameters gradient) {
      double[] x = new double[batch.features()];
      for (int i = 0; i < batch.size(); i++) {
        batch.row(i, x);
        for (int c = 0; c < dScores[i].length; c++) {
          double[] w = p.weights()[c];
          double factor = 5 * dScores[i][c] / Math.sqrt(dot(x, x) * dot(w, w));
          double along = dot(x, w) / dot(w, w);
          for (int j = 0; j < x.length; j++) {
            gradient.weights()[c][j] += factor * (x[j] - along * w[j]);
          }
          gradient.bias()[c] += dScores[i][c];
        }
      }
    }
  }

  /**
   * Each class has two rows of W, and scores by the higher product: its region need not be convex.
   */
  private static final class TwoPlanes implements ScoreFunction {
    @Override
    public Parameters initialParameters(int classes, int features, RandomGenerator random) {
      return Parameters.of(
          Parameters.random(2 * classes, features, 0.1, random).weights(), new double[0]);
    }

    @Override
    public void forward(Parameters p, Batch batch, double[][] scores) {
      double[][] products = new double[batch.size()][p.weights().length];
      batch.multiply(p.weights(), products);
      for (int i = 0; i < batch.size(); i++) {
        double[] row = products[i];
        Arrays.setAll(scores[i], c -> Math.max(row[2 * c], row[2 * c + 1]));
      }
    }

    @Override
    public void backward(Parameters p, Batch batch, double[][] dScores, Parameters gradient) {
      double[][] products = new double[batch.size()][p.weights().length];
      batch.multiply(p.weights(), products);
      double[][] dProducts = new double[batch.size()][p.weights().length];
      for (int i = 0; i < batch.size(); i++) {
        for (int c = 0; c < dScores[i].length; c++) {
          dProducts[i][products[i][2 * c] >= products[i][2 * c + 1] ? 2 * c : 2 * c + 1] =
              dScores[i][c];
        }
      }
      batch.addWeightGradient(dProducts, gradient.weights());
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += a[j] * b[j];
    }
    return sum;
  }

  static Stream<Optimizer> optimizers() {
    return Stream.of(
        Optimizer.sgd(),
        Optimizer.sgd().withBatchSize(16).withEpochs(30),
        Optimizer.sgd(0.1).withEpochs(200),
        Optimizer.lbfgs());
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void allThreeTogetherLearn(Optimizer optimizer) {
    Split<Integer> blobs = Samples.blobs(120, 4, 3, 1).holdOut(0.5, 1);
    Classifier<Integer> model =
        Trainer.of(new PairwiseLogistic(1))
            .withRegularizer(new Length(1e-3))
            .withScoreFunction(new Cosine())
            .withOptimizer(optimizer)
            .fit(blobs.train());

    assertThat(model.evaluate(blobs.test()).accuracy()).isGreaterThan(0.95);
    assertThat(model.settings().toString()).contains("PairwiseLogistic", "score Cosine;", "Length");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1, 1e6})
  void bothOptimizersFindTheOptimumWhateverTheUnitOfTheLoss(double unit) {
    Dataset<String> data = Fixtures.standardized(IRIS.train());
    Function<Trainer, Double> reached =
        trainer ->
            objective(
                data,
                new PairwiseLogistic(1),
                new Length(0.05),
                trainer.withScaling(Scaling.none()).fit(data));
    double best =
        reached.apply(
            Trainer.of(new PairwiseLogistic(1))
                .withRegularizer(new Length(0.05))
                .withOptimizer(Optimizer.lbfgs().withTolerance(1e-10)));
    Trainer trainer =
        Trainer.of(new PairwiseLogistic(unit)).withRegularizer(new Length(0.05 * unit));

    assertThat(reached.apply(trainer)).isCloseTo(best, withinPercentage(1));
    assertThat(reached.apply(trainer.withOptimizer(Optimizer.lbfgs())))
        .isCloseTo(best, within(1e-5));
  }

  @Test
  void aScoreThatIsNotLinearShowsItsRawParametersAndCanBeTrainedFurther() {
    Trainer trainer =
        Trainer.softmax()
            .withScoreFunction(new Cosine())
            .withOptimizer(Optimizer.sgd(0.1).withSteps(10))
            .withRegularizer(Regularizer.none());
    Classifier<String> model = trainer.fit(IRIS.train());
    double[] row = IRIS.train().rows().row(0);
    double[] scaled = Fixtures.standardized(IRIS.train()).rows().row(0);

    assertThat(model.scores(row)[2])
        .isCloseTo(Cosine.score(scaled, model.weights()[2]) + model.bias()[2], within(1e-12));
    assertThat(flat(trainer.withWarmStart(model).fit(IRIS.train())))
        .containsExactly(
            flat(trainer.withOptimizer(Optimizer.sgd(0.1).withSteps(20)).fit(IRIS.train())),
            within(1e-6));
    assertThatIllegalStateException()
        .isThrownBy(() -> model.explain(row))
        .withMessageContaining("weights()");
    assertRefused(() -> model.predict(new double[] {1, Double.NaN, 1, 1}), "column 1", "NaN");
    assertRefused(
        () -> Trainer.softmax().withWarmStart(model).fit(IRIS.train()), "Cosine", "linear");
    assertRefused(
        () -> trainer.withRandomInitialWeights(0).fit(IRIS.train()), "NaN before the first step");
  }

  @Test
  void aScoreMayHaveParametersOfItsOwnShape() {
    Dataset<Boolean> opposite = Samples.blobs(400, 2, 4, 1).mapLabels(label -> label % 2 == 0);
    for (Dataset<Boolean> data : List.of(opposite, Fixtures.sparse(opposite))) {
      for (Optimizer optimizer :
          List.of(Optimizer.sgd().withSteps(100), Optimizer.lbfgs().withMaxIterations(30))) {
        Classifier<Boolean> model =
            Trainer.softmax().withScoreFunction(new TwoPlanes()).withOptimizer(optimizer).fit(data);

        assertThat(model.weights()).hasDimensions(4, 2);
        assertThat(model.evaluate(data).accuracy()).isGreaterThan(0.97);
      }
    }
  }

  @Test
  void aRegularizerSeesEveryColumnInItsPlaceAlsoOnSparseRows() {
    // Pulls the last weight to 1, though no row has a value there.
    Regularizer anchor =
        new Regularizer() {
          @Override
          public double value(double[] w) {
            return Math.pow(w[9] - 1, 2);
          }

          @Override
          public void addGradient(double[] w, double[] gradient) {
            gradient[9] += 2 * (w[9] - 1);
          }
        };
    Dataset<String> data =
        Fixtures.sparse(Fixtures.mapRows(IRIS.train(), x -> Arrays.copyOf(x, 10)));
    Trainer trainer =
        Trainer.softmax()
            .withScaling(Scaling.none())
            .withRegularizer(Regularizer.l2(1).plus(anchor));

    assertThat(trainer.fit(data).weights()[0][9]).isCloseTo(0.5, within(1e-3));
  }

  @Test
  void aScoreThatIsNotLinearNeedsNoSettingsEither() {
    Split<Integer> digits = Samples.digits().range(0, 400).holdOut(0.5, 1);
    Trainer trainer =
        Trainer.softmax()
            .withScoreFunction(new Cosine())
            .withOptimizer(Optimizer.sgd().withSteps(100));

    assertThat(trainer.fit(digits.train()).evaluate(digits.test()).accuracy()).isGreaterThan(0.92);
  }

  @Test
  void anOptimizerOfOnesOwnGetsAHistoryAndEarlyStopping() {
    Optimizer descent =
        (f, p, run) -> {
          Parameters gradient = p.zerosLike();

          for (int step = 0; step < 30 && run.stopRequest().isEmpty(); step++) {
            double value = f.gradient(p, gradient);
            p.add(-0.5, gradient);
            run.recordStep(value);
            run.recordEpoch(p, value);
          }
          return run.stopRequest().orElse(StopReason.STEP_LIMIT);
        };
    Trainer trainer =
        Trainer.softmax().withScaling(Scaling.range(0, 1)).withEarlyStopping(IRIS.test());

    Classifier<String> own = trainer.withOptimizer(descent).fit(IRIS.train());
    Classifier<String> builtIn =
        trainer.withOptimizer(Optimizer.sgd(0.5).withSteps(30)).fit(IRIS.train());

    assertThat(flat(own)).containsExactly(flat(builtIn), within(1e-6));
    assertThat(own.history().epochs().toString()).isEqualTo(builtIn.history().epochs().toString());
    assertThat(own.settings().toString()).contains("; custom; 30 steps of 105 rows");
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void aGradientThatIsNaNNeverGivesAModel(Optimizer optimizer) {
    Loss broken =
        (scores, label, gradient) -> {
          double loss = Loss.softmax().evaluate(scores, label, gradient);
          gradient[0] = Double.NaN;
          return loss;
        };

    assertThatThrownBy(() ->
            Trainer.of(broken)
                .withRegularizer(Regularizer.l2(0.1))
                .withOptimizer(optimizer)
                .fit(IRIS.train()))
        .hasMessageContaining("finite numbers");
  }
}
