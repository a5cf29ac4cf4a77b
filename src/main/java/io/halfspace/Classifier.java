package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.engine.KnownWeights;
import io.halfspace.engine.Model;
import io.halfspace.features.FittedTransform;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.History;
import java.util.List;
import java.util.Map;

/**
 * A trained model, with its features and scaling inside. Immutable, and safe to share between
 * threads. A row is an array of numbers, a map by column name (null is a gap), a sparse row or an
 * image. Ties go to the first class.
 *
 * @param <L> the type of the labels
 */
public sealed interface Classifier<L> permits Model {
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

  /** The score of each class, in the order of {@link #classes}. */
  double[] scores(double[] row);

  /** The score of each class, in the order of {@link #classes}. */
  double[] scores(float[] row);

  /** The score of each class, in the order of {@link #classes}. */
  double[] scores(Map<String, ?> row);

  /** The score of each class, in the order of {@link #classes}. */
  double[] scores(Row row);

  /** The scores of each row; the same bits as one row at a time gives. */
  double[][] scores(Rows rows);

  /** The label of one row. */
  L predict(double[] row);

  /** The label of one row. */
  L predict(float[] row);

  /** The label of one row. */
  L predict(Map<String, ?> row);

  /** The label of one row. */
  L predict(Row row);

  /** The label of each row, on all cores. */
  List<L> predict(Rows rows);

  /** The label of each row, on all cores; the data set's own labels play no part. */
  default List<L> predict(Dataset<?> data) {
    return predict(data.rows());
  }

  /** Whether it gives probabilities: a softmax model does, and an SVM once it is calibrated. */
  boolean hasProbabilities();

  /** The probability of each class, in the order of {@link #classes}. */
  Map<L, Double> probabilities(double[] row);

  /** The probability of each class, in the order of {@link #classes}. */
  Map<L, Double> probabilities(float[] row);

  /** The probability of each class, in the order of {@link #classes}. */
  Map<L, Double> probabilities(Map<String, ?> row);

  /** The probability of each class, in the order of {@link #classes}. */
  Map<L, Double> probabilities(Row row);

  /** The probabilities of each row. */
  List<Map<L, Double>> probabilities(Rows rows);

  /** The probability of one class, which the model must know. */
  double probability(double[] row, L label);

  /** The probability of one class, which the model must know. */
  double probability(float[] row, L label);

  /** The probability of one class, which the model must know. */
  double probability(Map<String, ?> row, L label);

  /** The probability of one class, which the model must know. */
  double probability(Row row, L label);

  /** Compares the predictions with the data's labels, matched by value. */
  Evaluation<L> evaluate(Dataset<L> data);

  /**
   * This model with probabilities softmax(a·scores), where a fits rows that it was not trained on.
   * Predictions do not change, so calibrate before you set a threshold.
   */
  Classifier<L> calibrate(Dataset<L> heldOut);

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

  /** One class's weights by feature name, in the order of {@link #featureNames}. */
  Map<String, Double> weightsByFeature(L label);

  /** The features that drove the prediction for a row, strongest first. */
  List<Contribution> explain(double[] row);

  /** The features that drove the prediction for a row, strongest first. */
  List<Contribution> explain(float[] row);

  /** The features that drove the prediction for a row, strongest first. */
  List<Contribution> explain(Map<String, ?> row);

  /** The features that drove the prediction for a row, strongest first. */
  List<Contribution> explain(Row row);

  /** The name of each column of {@link #weights}. */
  List<String> featureNames();

  /** For a table, one line per column that says what was made of it; otherwise empty. */
  List<String> describeColumns();

  /** What the training rows were: numbers, images of some shape, or a table. */
  Schema schema();

  /** The features that it computes from each row, as they were fitted. */
  List<FittedTransform> transforms();

  /** How training went; empty for a model that was built from known weights. */
  History history();

  /** What it was trained with, including all that was chosen automatically. */
  Settings settings();
}
