package io.halfspace.metrics;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A model's predictions set against the true labels. Print it for a report.
 *
 * <p>Labels are matched by value. Every figure counts a row as often as its weight says. A row
 * whose label the model does not know counts as wrong.
 *
 * @param <L> the type of the labels
 */
public final class Evaluation<L> {
  private static final int BINS = 10;

  private final Outcomes<L> outcomes;
  private final ConfusionMatrix<L> confusion;
  private final RowFigures figures;
  private final boolean hasProbabilities;

  /** Made for the first curve; a race only makes two of the same. */
  private volatile Confidences confidences;

  private Evaluation(Outcomes<L> outcomes, boolean hasProbabilities, Predictions predictions) {
    this.outcomes = outcomes;
    this.hasProbabilities = hasProbabilities;
    figures = new RowFigures(outcomes.actual(), outcomes.known(), hasProbabilities, predictions);
    confusion = new ConfusionMatrix<>(outcomes, figures.predicted);
  }

  /**
   * Evaluates the output of any model; {@code Classifier.evaluate} is the usual way here.
   *
   * @param data the rows, for their labels and weights
   * @param classes the model's classes
   * @param hasProbabilities whether the softmax of the scores gives probabilities
   * @throws IllegalArgumentException if the model knows none of the data's labels
   */
  public static <L> Evaluation<L> of(
      Dataset<L> data, List<L> classes, boolean hasProbabilities, Predictions predictions) {
    Require.atLeast("The number of classes", classes.size(), 2);
    return new Evaluation<>(Outcomes.of(data, classes), hasProbabilities, predictions);
  }

  /** The number of rows. */
  public int size() {
    return outcomes.size();
  }

  /** The share of the rows that are predicted right. */
  public double accuracy() {
    return confusion.right() / confusion.total();
  }

  /** The mean recall of the classes that the data has, so that a rare class counts in full. */
  public double balancedAccuracy() {
    return average(metrics -> metrics.support() > 0 ? 1 : 0).recall();
  }

  /** The accuracy of always predicting the data's commonest label: the figure to beat. */
  public double baselineAccuracy() {
    return metrics(majorityLabel()).support() / confusion.total();
  }

  /**
   * The share of the rows whose label is among the model's first k choices. The first choice is the
   * prediction; the rest follow by score, and a tie goes to the first class.
   */
  public double topKAccuracy(int k) {
    Require.atLeast("k", k, 1);
    return mean(row -> figures.rank[row] < k ? 1 : 0);
  }

  /** The share of the rows predicted as this label that have it; 0 if there are none. */
  public double precision(L label) {
    return metrics(label).precision();
  }

  /** The share of the rows with this label that are predicted as it; 0 if there are none. */
  public double recall(L label) {
    return metrics(label).recall();
  }

  /** 2·precision·recall / (precision + recall) for this label. */
  public double f1(L label) {
    return metrics(label).f1();
  }

  /** Precision, recall, F1 and the number of rows for this label. */
  public ClassMetrics metrics(L label) {
    return confusion.metrics(outcomes.placeOf(label));
  }

  /** The plain mean over the labels that are true of some row or predicted for one. */
  public ClassMetrics macroAverage() {
    return average(metrics -> 1);
  }

  /** The mean over the labels, each weighted by its rows. */
  public ClassMetrics weightedAverage() {
    return average(ClassMetrics::support);
  }

  /**
   * Matthews' correlation between the true and the predicted labels: 1 if all are right, and 0 for
   * guesses or if either is always the same. It holds up where one class is rare.
   */
  public double matthewsCorrelation() {
    return confusion.matthews();
  }

  /** Whether the model gives probabilities, which {@link #logLoss} needs. */
  public boolean hasProbabilities() {
    return hasProbabilities;
  }

  /**
   * The mean of −ln p(true label), without clipping. It is infinite if the data has {@link
   * #unknownLabels}, to which the model gives no probability.
   *
   * @throws IllegalStateException if the model gives no probabilities
   */
  public double logLoss() {
    requireProbabilities("Log loss");
    return mean(row -> figures.logLoss[row]);
  }

  /**
   * The mean of Σ (p − y)² over the labels, where y is 1 for the true label and 0 for the rest. For
   * two classes it is halved, as is usual, which makes it the squared error of either probability.
   *
   * @throws IllegalStateException if the model gives no probabilities
   */
  public double brierScore() {
    requireProbabilities("The Brier score");
    return mean(row -> figures.squaredError[row]) / (outcomes.known() == 2 ? 2 : 1);
  }

  /**
   * How often the prediction is right against the probability that the model gave it.
   *
   * @throws IllegalStateException if the model gives no probabilities
   */
  public ReliabilityCurve reliability() {
    requireProbabilities("A reliability curve");
    return new ReliabilityCurve(figures.confidence, confusion::isRight, outcomes.weights(), BINS);
  }

  /**
   * How often rows have this label against the probability that the model gave it.
   *
   * @throws IllegalStateException if the model gives no probabilities
   */
  public ReliabilityCurve reliability(L label) {
    requireProbabilities("A reliability curve");
    double[] probabilities =
        Arrays.stream(confidencesIn(label)).map(logOdds -> 1 / (1 + Math.exp(-logOdds))).toArray();
    return new ReliabilityCurve(probabilities, has(label), outcomes.weights(), BINS);
  }

  /**
   * The ROC curve of one label against the rest. Rows are ranked by the label's log-odds, ln(p / (1
   * − p)), which orders them as p does but never rounds to a tie at p = 1. Without probabilities
   * they are ranked by the label's score less the best other score.
   */
  public RocCurve roc(L label) {
    return new RocCurve(ranking(label));
  }

  /** The precision-recall curve of one label, with the rows ranked as for {@link #roc}. */
  public PrecisionRecallCurve precisionRecall(L label) {
    return new PrecisionRecallCurve(ranking(label));
  }

  /** How often each true label was predicted as each label. */
  public ConfusionMatrix<L> confusionMatrix() {
    return confusion;
  }

  /** The numbers of the rows that are predicted wrong, rising; rows of weight 0 are left out. */
  public int[] misclassifiedRows() {
    return IntStream.range(0, size())
        .filter(row -> outcomes.weights()[row] > 0 && !confusion.isRight(row))
        .toArray();
  }

  /** The data's labels that are not among the model's classes. */
  public List<L> unknownLabels() {
    return outcomes.labels().subList(outcomes.known(), outcomes.labels().size());
  }

  /** The report: overall figures, the baseline, a line per class and the commonest mistakes. */
  @Override
  public String toString() {
    return Report.of(this);
  }

  L majorityLabel() {
    return Collections.max(
        outcomes.labels(), Comparator.comparingDouble(label -> metrics(label).support()));
  }

  private void requireProbabilities(String figure) {
    if (!hasProbabilities) {
      throw new IllegalStateException(
          figure
              + " needs probabilities, and this model's scores are margins. Train with Trainer.withCalibration(fraction), "
              + "call Classifier.calibrate(heldOutRows), or use Trainer.softmax()");
    }
  }

  private double mean(IntToDoubleFunction ofRow) {
    double sum = 0;
    double total = 0;
    for (int row = 0; row < size(); row++) {
      double weight = outcomes.weights()[row];
      if (weight > 0) {
        sum += weight * ofRow.applyAsDouble(row);
        total += weight;
      }
    }
    return sum / total;
  }

  private ClassMetrics average(ToDoubleFunction<ClassMetrics> weigh) {
    double precision = 0;
    double recall = 0;
    double f1 = 0;
    double total = 0;
    for (int place = 0; place < outcomes.labels().size(); place++) {
      if (confusion.occurs(place)) {
        ClassMetrics metrics = confusion.metrics(place);
        double weight = weigh.applyAsDouble(metrics);
        precision += weight * metrics.precision();
        recall += weight * metrics.recall();
        f1 += weight * metrics.f1();
        total += weight;
      }
    }
    return new ClassMetrics(precision / total, recall / total, f1 / total, confusion.total());
  }

  private IntPredicate has(L label) {
    int place = outcomes.placeOf(label);
    return row -> outcomes.actual()[row] == place;
  }

  private Ranking ranking(L label) {
    Ranking ranking = Ranking.of(confidencesIn(label), has(label), outcomes.weights());
    ranking.requireBothSides("A curve", label);
    return ranking;
  }

  private double[] confidencesIn(L label) {
    int place = outcomes.placeOf(label);
    Require.that(
        place < outcomes.known(),
        "The model has no score for the label %s; use one of %s",
        label,
        Text.list(outcomes.labels().subList(0, outcomes.known())));
    if (confidences == null) {
      confidences = new Confidences(size(), figures.replay, hasProbabilities);
    }
    return confidences.in(place);
  }
}
