package io.halfspace.metrics;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Softmax;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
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
  private final Outcomes<L> outcomes;
  private final ConfusionMatrix<L> confusion;
  private final double[][] scores;
  private final double softmaxScale;

  /** Made for the first curve; a race only makes two of the same. */
  private volatile Confidences confidences;

  private Evaluation(Outcomes<L> outcomes, double[][] scores, double softmaxScale) {
    this.outcomes = outcomes;
    this.confusion = new ConfusionMatrix<>(outcomes);
    this.scores = scores;
    this.softmaxScale = softmaxScale;
  }

  /**
   * Evaluates the output of any model; {@code Classifier.evaluate} is the usual way here. The
   * arrays are borrowed.
   *
   * @param data the rows, for their labels and weights
   * @param classes the model's classes
   * @param scores {@code [row][class]}
   * @param predicted for each row, the place in {@code classes} of the label that the model gave
   * @param softmaxScale the probabilities are softmax(softmaxScale·scores); 0 if there are none
   * @throws IllegalArgumentException if the model knows none of the data's labels
   */
  public static <L> Evaluation<L> of(
      Dataset<L> data, List<L> classes, double[][] scores, int[] predicted, double softmaxScale) {
    Require.atLeast("The number of classes", classes.size(), 2);
    Require.nonNegative("softmaxScale", softmaxScale);
    Require.that(
        scores.length == data.size() && predicted.length == data.size(),
        "There are %d rows, but %d rows of scores and %d predictions; give one of each per row",
        data.size(),
        scores.length,
        predicted.length);
    for (int i = 0; i < predicted.length; i++) {
      if (scores[i].length != classes.size()
          || predicted[i] < 0
          || predicted[i] >= classes.size()) {
        throw Require.failure(
            "Row %d has %d scores and the prediction %d; give %d scores and a place among them",
            i, scores[i].length, predicted[i], classes.size());
      }
    }
    return new Evaluation<>(Outcomes.of(data, classes, predicted), scores, softmaxScale);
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
    return mean(row -> isKnown(row) && choicesBeforeTruth(row) < k ? 1 : 0);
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

  /** Whether the model gives probabilities, which {@link #logLoss} needs. */
  public boolean hasProbabilities() {
    return softmaxScale > 0;
  }

  /**
   * The mean of −ln p(true label), without clipping. It is infinite if the data has {@link
   * #unknownLabels}, to which the model gives no probability.
   *
   * @throws IllegalStateException if the model gives no probabilities
   */
  public double logLoss() {
    if (!hasProbabilities()) {
      throw new IllegalStateException(
          "Log loss needs probabilities, and this model's scores are margins. Train with Trainer.withCalibration(fraction), "
              + "call Classifier.calibrate(heldOutRows), or use Trainer.softmax()");
    }
    double[] probabilities = new double[outcomes.known()];
    double[] logits = new double[outcomes.known()];
    return mean(
        row ->
            isKnown(row)
                ? Softmax.crossEntropy(logits(row, logits), outcomes.actual()[row], probabilities)
                : Double.POSITIVE_INFINITY);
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
        .filter(row -> outcomes.weights()[row] > 0 && !outcomes.isRight(row))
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

  private boolean isKnown(int row) {
    return outcomes.actual()[row] < outcomes.known();
  }

  private int choicesBeforeTruth(int row) {
    if (outcomes.isRight(row)) {
      return 0;
    }
    int truth = outcomes.actual()[row];
    double[] s = scores[row];
    int before = 0;
    for (int c = 0; c < s.length; c++) {
      if (s[c] > s[truth] || (s[c] == s[truth] && c < truth) || c == outcomes.predicted()[row]) {
        before++;
      }
    }
    return before;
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

  private double[] logits(int row, double[] out) {
    for (int c = 0; c < out.length; c++) {
      out[c] = softmaxScale * scores[row][c];
    }
    return out;
  }

  private Ranking ranking(L label) {
    int place = outcomes.placeOf(label);
    Require.that(
        place < outcomes.known(),
        "The model has no score for the label %s; use one of %s",
        label,
        Text.list(outcomes.labels().subList(0, outcomes.known())));
    double support = confusion.metrics(place).support();
    Require.that(
        support > 0 && support < confusion.total(),
        "A curve needs rows with the label %s and rows without it, but %s rows have it; evaluate data with both",
        label,
        support > 0 ? "all" : "no");
    if (confidences == null) {
      confidences = new Confidences(scores, softmaxScale);
    }
    return Ranking.of(outcomes, place, confidences);
  }
}
