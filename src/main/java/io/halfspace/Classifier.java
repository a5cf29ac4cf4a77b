package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.features.Features;
import io.halfspace.features.FittedTransform;
import io.halfspace.metrics.Evaluation;
import io.halfspace.metrics.Goal;
import io.halfspace.optim.History;
import java.util.List;
import java.util.Map;

/**
 * A trained model, with its features and scaling inside. Immutable, and safe to share between
 * threads. A row is an array of numbers, a map by column name (null is a gap), a text, a sparse row
 * or an image. Ties go to the first class.
 *
 * <p>Your unit tests may stub or mock it; {@link Prediction#of} makes an answer for a stub.
 *
 * @param <L> the type of the labels
 */
public interface Classifier<L> {
  /**
   * The linear classifier W·x + b from known numbers, which it copies. Row c of the weights belongs
   * to {@code classes.get(c)}, in any order. Two classes may share one row and one bias, as in
   * scikit-learn: the lead of the second class given over the first. Probabilities are the softmax
   * of the scores.
   */
  static <L> Classifier<L> of(List<L> classes, double[][] weights, double[] bias) {
    return KnownWeights.model(classes, weights, bias);
  }

  /** The labels that it can predict, sorted. */
  List<L> classes();

  /** All that it makes of one row: the label, the top few, and how sure it is. */
  Prediction<L> prediction(double[] row);

  /** All that it makes of one row: the label, the top few, and how sure it is. */
  Prediction<L> prediction(float[] row);

  /** All that it makes of one row: the label, the top few, and how sure it is. */
  Prediction<L> prediction(Map<String, ?> row);

  /** All that it makes of one row: the label, the top few, and how sure it is. */
  Prediction<L> prediction(String text);

  /** All that it makes of one row: the label, the top few, and how sure it is. */
  Prediction<L> prediction(Row row);

  /** The prediction for each row; the same bits as one row at a time gives. */
  List<Prediction<L>> predictions(Rows rows);

  /** The label of one row. */
  default L predict(double[] row) {
    return prediction(row).label();
  }

  /** The label of one row. */
  default L predict(float[] row) {
    return prediction(row).label();
  }

  /** The label of one row. */
  default L predict(Map<String, ?> row) {
    return prediction(row).label();
  }

  /** The label of one row. */
  default L predict(String text) {
    return prediction(text).label();
  }

  /** The label of one row. */
  default L predict(Row row) {
    return prediction(row).label();
  }

  /** The label of each row, on all cores. */
  List<L> predict(Rows rows);

  /** The label of each row, on all cores; the data set's own labels play no part. */
  default List<L> predict(Dataset<?> data) {
    return predict(data.rows());
  }

  /** The score of each class, in the order of {@link #classes}. */
  default double[] scores(double[] row) {
    return prediction(row).scores();
  }

  /** The score of each class, in the order of {@link #classes}. */
  default double[] scores(float[] row) {
    return prediction(row).scores();
  }

  /** The score of each class, in the order of {@link #classes}. */
  default double[] scores(Map<String, ?> row) {
    return prediction(row).scores();
  }

  /** The score of each class, in the order of {@link #classes}. */
  default double[] scores(String text) {
    return prediction(text).scores();
  }

  /** The score of each class, in the order of {@link #classes}. */
  default double[] scores(Row row) {
    return prediction(row).scores();
  }

  /** The scores of each row; the same bits as one row at a time gives. */
  default double[][] scores(Rows rows) {
    return predictions(rows).stream().map(Prediction::scores).toArray(double[][]::new);
  }

  /** Whether it gives probabilities: a softmax model does, and an SVM once it is calibrated. */
  boolean hasProbabilities();

  /**
   * The a in probabilities = softmax(a·scores): 1 unless it is calibrated, and 0 if it has none.
   */
  double logitScale();

  /** The probability of each class, in the order of {@link #classes}. */
  default Map<L, Double> probabilities(double[] row) {
    return prediction(row).probabilities();
  }

  /** The probability of each class, in the order of {@link #classes}. */
  default Map<L, Double> probabilities(float[] row) {
    return prediction(row).probabilities();
  }

  /** The probability of each class, in the order of {@link #classes}. */
  default Map<L, Double> probabilities(Map<String, ?> row) {
    return prediction(row).probabilities();
  }

  /** The probability of each class, in the order of {@link #classes}. */
  default Map<L, Double> probabilities(String text) {
    return prediction(text).probabilities();
  }

  /** The probability of each class, in the order of {@link #classes}. */
  default Map<L, Double> probabilities(Row row) {
    return prediction(row).probabilities();
  }

  /** The probabilities of each row. */
  default List<Map<L, Double>> probabilities(Rows rows) {
    return predictions(rows).stream().map(Prediction::probabilities).toList();
  }

  /** The probability of one class, which the model must know. */
  default double probability(double[] row, L label) {
    return prediction(row).probability(label);
  }

  /** The probability of one class, which the model must know. */
  default double probability(float[] row, L label) {
    return prediction(row).probability(label);
  }

  /** The probability of one class, which the model must know. */
  default double probability(Map<String, ?> row, L label) {
    return prediction(row).probability(label);
  }

  /** The probability of one class, which the model must know. */
  default double probability(String text, L label) {
    return prediction(text).probability(label);
  }

  /** The probability of one class, which the model must know. */
  default double probability(Row row, L label) {
    return prediction(row).probability(label);
  }

  /** Compares the predictions with the data's labels, matched by value. */
  Evaluation<L> evaluate(Dataset<L> data);

  /**
   * This model with probabilities softmax(a·(scores + offsets)), where a and an offset for each
   * class fit rows that it was not trained on. The offsets become part of the scores and of the
   * bias, so predictions follow the new probabilities, unless a threshold has been set.
   */
  Classifier<L> calibrate(Dataset<L> heldOut);

  /** For two classes: predicts {@code label} so that these held-out rows meet the goal. */
  Classifier<L> withThreshold(L label, Goal goal, Dataset<L> heldOut);

  /** For two classes: predicts {@code label} when its probability exceeds the threshold. */
  Classifier<L> withThreshold(L label, double probability);

  /** For two classes: predicts {@code label} when its score leads by more than the threshold. */
  Classifier<L> withScoreThreshold(L label, double lead);

  /**
   * A copy of W, one row per class. For a linear score the scaling is folded in, so the weights
   * apply to unscaled features; other score functions show their raw parameters.
   */
  double[][] weights();

  /** A copy of b, which goes with {@link #weights}. */
  double[] bias();

  /**
   * One class's weights by feature name, in the order of {@link #featureNames}. For two classes the
   * log-odds are the difference of both, which {@code effects.Coefficients} gives.
   */
  Map<String, Double> weightsByFeature(L label);

  /** The features that drove the prediction for a row, strongest first. */
  default List<Contribution> explain(double[] row) {
    return explain(row, predict(row));
  }

  /** The features that drove the prediction for a row, strongest first. */
  default List<Contribution> explain(float[] row) {
    return explain(row, predict(row));
  }

  /** The features that drove the prediction for a row, strongest first. */
  default List<Contribution> explain(Map<String, ?> row) {
    return explain(row, predict(row));
  }

  /** The features that drove the prediction for a row, strongest first. */
  default List<Contribution> explain(String text) {
    return explain(text, predict(text));
  }

  /** The features that drove the prediction for a row, strongest first. */
  default List<Contribution> explain(Row row) {
    return explain(row, predict(row));
  }

  /** What speaks for and against a label, beside the best other class; strongest first. */
  default List<Contribution> explain(double[] row, L label) {
    return explain(() -> Rows.of(new double[][] {row}), label);
  }

  /** What speaks for and against a label, beside the best other class; strongest first. */
  default List<Contribution> explain(float[] row, L label) {
    return explain(() -> Rows.of(new float[][] {row}), label);
  }

  /** What speaks for and against a label, beside the best other class; strongest first. */
  List<Contribution> explain(Map<String, ?> row, L label);

  /** What speaks for and against a label, beside the best other class; strongest first. */
  List<Contribution> explain(String text, L label);

  /** What speaks for and against a label, beside the best other class; strongest first. */
  List<Contribution> explain(Row row, L label);

  /** The name of each column of {@link #weights}. */
  List<String> featureNames();

  /** For a table, one line per column that says what was made of it; otherwise empty. */
  List<String> describeColumns();

  /** What the training rows were: numbers, images of some shape, or a table. */
  Schema schema();

  /** All that turns a row into the features that {@link #weights} apply to. */
  Features features();

  /** The transforms among its features, as they were fitted. */
  List<FittedTransform> transforms();

  /** How training went; empty for a model that was built from known weights. */
  History history();

  /** What it was trained with, including all that was chosen automatically. */
  Settings settings();
}
