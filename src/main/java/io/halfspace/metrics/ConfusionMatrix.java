package io.halfspace.metrics;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How often each true label was predicted as each label. Counts are sums of row weights. Memory
 * grows with the rows and the labels, not with the square of the labels.
 *
 * @param <L> the type of the labels
 */
public final class ConfusionMatrix<L> {
  private final Outcomes<L> outcomes;
  private final int[] predictedOfRow;
  private final double[] actualTotals;
  private final double[] predictedTotals;
  private final double[] diagonal;

  /** The cells off the diagonal that are not zero, by {@link #key}; built on first use. */
  private volatile Map<Long, Double> mistakes;

  ConfusionMatrix(Outcomes<L> outcomes, int[] predictedOfRow) {
    this.predictedOfRow = predictedOfRow;
    this.outcomes = outcomes;
    int labels = outcomes.labels().size();
    actualTotals = new double[labels];
    predictedTotals = new double[labels];
    diagonal = new double[labels];
    for (int i = 0; i < outcomes.size(); i++) {
      double weight = outcomes.weights()[i];
      if (weight > 0) {
        actualTotals[outcomes.actual()[i]] += weight;
        predictedTotals[predictedOfRow[i]] += weight;
        diagonal[outcomes.actual()[i]] += isRight(i) ? weight : 0;
      }
    }
  }

  /** The model's classes, followed by any labels of the data that the model does not know. */
  public List<L> labels() {
    return outcomes.labels();
  }

  /** The rows with the true label {@code actual} that were predicted as {@code predicted}. */
  public double count(L actual, L predicted) {
    return cell(outcomes.placeOf(actual), outcomes.placeOf(predicted));
  }

  /** All counts as {@code [actual][predicted]}, both in the order of {@link #labels}. */
  public double[][] toArray() {
    int size = diagonal.length;
    double[][] cells = new double[size][size];
    for (int c = 0; c < size; c++) {
      cells[c][c] = diagonal[c];
    }
    mistakes().forEach((key, count) -> cells[(int) (key / size)][(int) (key % size)] = count);
    return cells;
  }

  /** The commonest mistakes, the commonest first, and at most {@code limit} of them. */
  public List<Confusion<L>> mostConfused(int limit) {
    int size = diagonal.length;
    return mistakes().entrySet().stream()
        .sorted(
            Map.Entry.<Long, Double>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .limit(Require.atLeast("limit", limit, 0))
        .map(cell ->
            new Confusion<>(
                labels().get((int) (cell.getKey() / size)),
                labels().get((int) (cell.getKey() % size)),
                cell.getValue()))
        .toList();
  }

  /** A table with one line per true label; for many labels, the commonest mistakes. */
  @Override
  public String toString() {
    return Report.of(this);
  }

  double cell(int actual, int predicted) {
    return actual == predicted
        ? diagonal[actual]
        : mistakes().getOrDefault(key(actual, predicted), 0.0);
  }

  boolean isRight(int row) {
    return outcomes.actual()[row] == predictedOfRow[row];
  }

  /** Gorodkin's form for any number of classes, on shares so that no weight can overflow it. */
  double matthews() {
    double total = total();
    double byChance = 0;
    double actualSpread = 0;
    double predictedSpread = 0;
    double predictedTotal = Vectors.sum(predictedTotals);
    for (int c = 0; c < diagonal.length; c++) {
      double actual = actualTotals[c] / total;
      double predicted = predictedTotals[c] / predictedTotal;
      byChance += actual * predicted;
      actualSpread += actual * (1 - actual);
      predictedSpread += predicted * (1 - predicted);
    }
    double spread = Math.sqrt(actualSpread * predictedSpread);
    return spread == 0 ? 0 : (right() / total - byChance) / spread;
  }

  double total() {
    return Vectors.sum(actualTotals);
  }

  double right() {
    return Vectors.sum(diagonal);
  }

  /** Whether the label at this place is true of some row or predicted for one. */
  boolean occurs(int place) {
    return actualTotals[place] > 0 || predictedTotals[place] > 0;
  }

  ClassMetrics metrics(int place) {
    double right = diagonal[place];
    if (right == 0) {
      return new ClassMetrics(0, 0, 0, actualTotals[place]);
    }
    return new ClassMetrics(
        right / predictedTotals[place],
        right / actualTotals[place],
        2 * right / (predictedTotals[place] + actualTotals[place]),
        actualTotals[place]);
  }

  private long key(int actual, int predicted) {
    return (long) actual * diagonal.length + predicted;
  }

  private Map<Long, Double> mistakes() {
    Map<Long, Double> cells = mistakes;
    if (cells == null) {
      cells = new HashMap<>();
      for (int i = 0; i < outcomes.size(); i++) {
        if (outcomes.weights()[i] > 0 && !isRight(i)) {
          cells.merge(
              key(outcomes.actual()[i], predictedOfRow[i]), outcomes.weights()[i], Double::sum);
        }
      }
      mistakes = cells;
    }
    return cells;
  }
}
