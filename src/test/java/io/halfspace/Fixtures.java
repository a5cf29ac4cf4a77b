package io.halfspace;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.loss.Loss;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Small data sets, and the textbook's formulas in plain loops to hold the library against. */
public final class Fixtures {
  private Fixtures() {}

  /** A copy of the rows' numbers. */
  public static double[][] rows(Dataset<?> data) {
    return IntStream.range(0, data.size()).mapToObj(data.rows()::row).toArray(double[][]::new);
  }

  /** The same labels on rows that {@code change} has rewritten. */
  public static <L> Dataset<L> mapRows(Dataset<L> data, UnaryOperator<double[]> change) {
    return data.withRows(Rows.of(Arrays.stream(rows(data)).map(change).toArray(double[][]::new)));
  }

  /** The same numbers, held as sparse rows. */
  public static <L> Dataset<L> sparse(Dataset<L> data) {
    List<SparseRow> rows = new ArrayList<>();
    for (double[] row : rows(data)) {
      // The last column is always named, so that the width stays.
      int[] at =
          IntStream.range(0, row.length).filter(j -> row[j] != 0 || j == row.length - 1).toArray();
      rows.add(SparseRow.of(at, Arrays.stream(at).mapToDouble(j -> row[j]).toArray()));
    }
    return data.withRows(Rows.ofSparse(rows));
  }

  /** Each column less its mean, over its population deviation. */
  public static <L> Dataset<L> standardized(Dataset<L> data) {
    double[][] x = rows(data);
    for (int j = 0; j < x[0].length; j++) {
      int column = j;
      double mean = Arrays.stream(x).mapToDouble(row -> row[column]).average().orElseThrow();
      double variance =
          Arrays.stream(x)
              .mapToDouble(row -> Math.pow(row[column] - mean, 2))
              .average()
              .orElseThrow();
      for (double[] row : x) {
        row[j] = (row[j] - mean) / Math.sqrt(variance);
      }
    }
    return data.withRows(Rows.of(x));
  }

  /**
   * Overlapping classes: row i has the label i mod {@code classes}, and Gaussian noise of deviation
   * 1 about a centre that is {@code apart} along the axis of its label.
   */
  public static Dataset<Integer> clouds(
      int rows, int features, int classes, double apart, long seed) {
    Random random = new Random(seed);
    double[][] x = new double[rows][features];
    int[] y = new int[rows];
    for (int i = 0; i < rows; i++) {
      y[i] = i % classes;
      Arrays.setAll(x[i], j -> random.nextGaussian());
      x[i][y[i] % features] += apart;
    }
    return Dataset.of(x, y);
  }

  /**
   * Rows of eight words each out of {@code vocabulary}; half are among their class's favourites.
   */
  public static Dataset<Integer> documents(int rows, int vocabulary, int classes, long seed) {
    Random random = new Random(seed);
    double[][] x = new double[rows][vocabulary];
    int[] y = new int[rows];
    for (int i = 0; i < rows; i++) {
      y[i] = i % classes;
      for (int word = 0; word < 4; word++) {
        x[i][random.nextInt(vocabulary)]++;
        x[i][classes * random.nextInt(20) + y[i]]++;
      }
    }
    return sparse(Dataset.of(x, y));
  }

  /** The rows in a seeded random order. */
  public static <L> Dataset<L> shuffled(Dataset<L> data, long seed) {
    return data.subset(
        new Random(seed).ints(0, data.size()).distinct().limit(data.size()).toArray());
  }

  /** W·x + b. */
  public static double[] scores(Parameters p, double[] x) {
    double[] scores = p.bias().clone();
    for (int c = 0; c < scores.length; c++) {
      for (int j = 0; j < x.length; j++) {
        scores[c] += p.weights()[c][j] * x[j];
      }
    }
    return scores;
  }

  /** Returns the weighted mean loss plus the penalty, and adds its derivative to the gradient. */
  public static double objective(
      Dataset<?> data, Loss loss, Regularizer penalty, Parameters p, Parameters gradient) {
    double[] weights = data.rowWeights();
    int[] labels = data.classIndices();
    double total = Arrays.stream(weights).sum();
    double value = 0;
    for (int i = 0; i < labels.length; i++) {
      double[] x = data.rows().row(i);
      double[] slope = new double[p.bias().length];
      value += weights[i] / total * loss.evaluate(scores(p, x), labels[i], slope);
      for (int c = 0; c < slope.length; c++) {
        gradient.bias()[c] += weights[i] / total * slope[c];
        for (int j = 0; j < x.length; j++) {
          gradient.weights()[c][j] += weights[i] / total * slope[c] * x[j];
        }
      }
    }
    for (int c = 0; c < p.weights().length; c++) {
      value += penalty.value(p.weights()[c]);
      penalty.addGradient(p.weights()[c], gradient.weights()[c]);
    }
    return value;
  }

  /** The objective of a model's weights on the rows as they are. */
  public static double objective(
      Dataset<?> data, Loss loss, Regularizer penalty, Classifier<?> model) {
    return objective(data, loss, penalty, parameters(model), parameters(model).zerosLike());
  }

  /** A model's weights and bias. */
  public static Parameters parameters(Classifier<?> model) {
    return Parameters.of(model.weights(), model.bias());
  }

  /** The weights row by row, then the bias. */
  public static double[] flat(Parameters p) {
    return DoubleStream.concat(
            Arrays.stream(p.weights()).flatMapToDouble(Arrays::stream), Arrays.stream(p.bias()))
        .toArray();
  }

  /** The weights row by row, then the bias. */
  public static double[] flat(Classifier<?> model) {
    return flat(parameters(model));
  }

  /** The probabilities of one row, in the order of the classes. */
  public static double[] probabilities(Classifier<?> model, double... row) {
    return model.probabilities(row).values().stream().mapToDouble(p -> p).toArray();
  }

  /** Asserts that the call is refused as bad input, with a message that has all these parts. */
  public static void assertRefused(ThrowingCallable call, String... parts) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(parts);
  }

  /** A listener that is told the number of each step, and says whether to go on. */
  public static Listener afterEachStep(IntFunction<Listener.Decision> action) {
    return new Listener() {
      @Override
      public Decision afterEpoch(History.Epoch epoch) {
        return Decision.CONTINUE;
      }

      @Override
      public Decision afterStep(int step, double loss) {
        return action.apply(step);
      }
    };
  }
}
