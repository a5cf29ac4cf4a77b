package io.halfspace.engine;

import io.halfspace.Classifier;
import io.halfspace.Contribution;
import io.halfspace.Settings;
import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.features.Features;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Link;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.History;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The one implementation of {@link Classifier}: row → pipeline → scorer → decision.
 *
 * @param <L> the type of the labels
 * @param classes the labels, sorted
 * @param pipeline from rows to features
 * @param scorer from features to scores
 * @param link from scores to probabilities
 * @param lead the decision threshold: by how much the second of two classes must lead; otherwise 0
 * @param settings what it was trained with
 * @param history how training went
 */
public record Model<L>(
    List<L> classes,
    Features pipeline,
    Scorer scorer,
    Link link,
    double lead,
    Settings settings,
    History history)
    implements Classifier<L> {
  @Override
  public double[] scores(double[] row) {
    double[] scores = scorer.scores(pipeline.apply(row));
    // Any NaN or infinity in a row reaches a linear score, so a clean row costs no second look.
    if (!(scorer instanceof LinearScorer) || Vectors.firstNonFinite(scores) >= 0) {
      Rows.of(new double[][] {row});
    }
    return checked(0, scores);
  }

  @Override
  public double[] scores(float[] row) {
    double[] wide = new double[row.length];
    (scorer instanceof LinearScorer linear ? linear.kernel() : KernelChoice.forWork(0))
        .convert(row, 0, wide, row.length);
    return scores(wide);
  }

  @Override
  public double[] scores(Map<String, ?> row) {
    return checked(0, scorer.scores(pipeline.apply(row).storage(), 0));
  }

  @Override
  public double[] scores(Row row) {
    return checked(0, scorer.scores(features(row.asRows()), 0));
  }

  @Override
  public double[][] scores(Rows rows) {
    double[][] all = new double[rows.size()][];
    Storage features = features(rows);
    scorer.scoreAllExactly(features, (row, scores) -> all[row] = checked(features, row, scores));
    return all;
  }

  @Override
  public L predict(double[] row) {
    return classes.get(decide(scores(row)));
  }

  @Override
  public L predict(float[] row) {
    return classes.get(decide(scores(row)));
  }

  @Override
  public L predict(Map<String, ?> row) {
    return classes.get(decide(scores(row)));
  }

  @Override
  public L predict(Row row) {
    return classes.get(decide(scores(row)));
  }

  @Override
  public List<L> predict(Rows rows) {
    List<L> labels = new ArrayList<>(Collections.nCopies(rows.size(), null));
    int[] winners = new int[rows.size()];
    Storage features = features(rows);
    scorer.scoreAll(
        features, lead, (row, scores) -> winners[row] = decide(checked(features, row, scores)));
    for (int i = 0; i < winners.length; i++) {
      labels.set(i, classes.get(winners[i]));
    }
    return Collections.unmodifiableList(labels);
  }

  @Override
  public boolean hasProbabilities() {
    return link.hasProbabilities();
  }

  @Override
  public Map<L, Double> probabilities(double[] row) {
    return byClass(scores(row));
  }

  @Override
  public Map<L, Double> probabilities(float[] row) {
    return byClass(scores(row));
  }

  @Override
  public Map<L, Double> probabilities(Map<String, ?> row) {
    return byClass(scores(row));
  }

  @Override
  public Map<L, Double> probabilities(Row row) {
    return byClass(scores(row));
  }

  @Override
  public List<Map<L, Double>> probabilities(Rows rows) {
    return Arrays.stream(scores(rows)).map(this::byClass).toList();
  }

  @Override
  public double probability(double[] row, L label) {
    return link.probabilities(scores(row))[placeOf(label)];
  }

  @Override
  public double probability(float[] row, L label) {
    return link.probabilities(scores(row))[placeOf(label)];
  }

  @Override
  public double probability(Map<String, ?> row, L label) {
    return link.probabilities(scores(row))[placeOf(label)];
  }

  @Override
  public double probability(Row row, L label) {
    return link.probabilities(scores(row))[placeOf(label)];
  }

  @Override
  public Evaluation<L> evaluate(Dataset<L> data) {
    Storage features = features(data.rows());
    return Evaluation.of(
        data,
        classes,
        link.hasProbabilities(),
        receiver ->
            scorer.scoreAll(
                features,
                lead,
                (row, scores) -> {
                  int winner = decide(checked(features, row, scores));
                  Vectors.scale(link.hasProbabilities() ? link.scale() : 1, scores);
                  receiver.accept(row, winner, scores);
                }));
  }

  @Override
  public Model<L> calibrate(Dataset<L> heldOut) {
    Dataset<L> matched = heldOut.withClasses(classes);
    Link fitted =
        Calibration.fit(scores(matched.rows()), matched.classIndices(), matched.rowWeights());
    return new Model<>(classes, pipeline, scorer, fitted, lead, settings, history);
  }

  @Override
  public Classifier<L> withThreshold(L label, double probability) {
    Require.fraction("The threshold", probability);
    if (!link.hasProbabilities()) {
      throw new IllegalStateException(
          "This model has no probabilities to compare with a threshold. Use withScoreThreshold, or train with Trainer.withCalibration(fraction)");
    }
    return withScoreThreshold(label, Math.log(probability / (1 - probability)) / link.scale());
  }

  @Override
  public Classifier<L> withScoreThreshold(L label, double labelsLead) {
    Require.that(
        classes.size() == 2,
        "A threshold needs two classes, but this model has %s; use class weights",
        Text.list(classes));
    Require.that(
        Double.isFinite(labelsLead), "The threshold must be finite, but is %s", labelsLead);
    return new Model<>(
        classes,
        pipeline,
        scorer,
        link,
        placeOf(label) == 1 ? labelsLead : -labelsLead,
        settings,
        history);
  }

  @Override
  public double[][] weights() {
    return Vectors.copy(scorer.parameters().weights());
  }

  @Override
  public double[] bias() {
    return scorer.parameters().bias().clone();
  }

  @Override
  public Map<String, Double> weightsByFeature(L label) {
    return new Explainer(this).weightsByFeature(placeOf(label));
  }

  @Override
  public List<Contribution> explain(double[] row) {
    return new Explainer(this).explain(pipeline.explain(Rows.of(new double[][] {row})));
  }

  @Override
  public List<Contribution> explain(float[] row) {
    return explain(Rows.of(new float[][] {row}).row(0));
  }

  @Override
  public List<Contribution> explain(Map<String, ?> row) {
    return new Explainer(this).explain(pipeline.explain(row));
  }

  @Override
  public List<Contribution> explain(Row row) {
    return new Explainer(this).explain(pipeline.explain(row.asRows()));
  }

  @Override
  public List<String> featureNames() {
    return pipeline.names();
  }

  @Override
  public List<String> describeColumns() {
    return pipeline.describeColumns();
  }

  @Override
  public Schema schema() {
    return pipeline.input();
  }

  @Override
  public List<FittedTransform> transforms() {
    return pipeline.transforms();
  }

  @Override
  public String toString() {
    return "Classifier of "
        + Text.list(classes)
        + " on "
        + pipeline.width()
        + " features"
        + (lead == 0
            ? ""
            : Text.format(
                ", predicting %s when its score leads by more than %.4g", classes.get(1), lead))
        + ": "
        + settings;
  }

  int decide(double[] scores) {
    return scores.length == 2 ? (scores[1] - scores[0] > lead ? 1 : 0) : Vectors.argMax(scores);
  }

  private Storage features(Rows rows) {
    return pipeline.apply(rows, FitContext.of(0)).storage();
  }

  private Map<L, Double> byClass(double[] scores) {
    double[] probabilities = link.probabilities(scores);
    Map<L, Double> byClass = new LinkedHashMap<>();
    for (int c = 0; c < probabilities.length; c++) {
      byClass.put(classes.get(c), probabilities[c]);
    }
    return Collections.unmodifiableMap(byClass);
  }

  private int placeOf(L label) {
    int place = label == null ? -1 : classes.indexOf(label);
    if (place < 0) {
      throw Require.failure(
          "The model does not know the label %s; its classes are %s",
          Text.label(label, classes), Text.list(classes));
    }
    return place;
  }

  private static double[] checked(Storage features, int row, double[] scores) {
    if (Vectors.firstNonFinite(scores) >= 0) {
      features.checkFinite();
    }
    return checked(row, scores);
  }

  private static double[] checked(int row, double[] scores) {
    int bad = Vectors.firstNonFinite(scores);
    if (bad >= 0) {
      throw Require.failure(
          "A score of row %d is %s; the row's values are too large for this model, or its score function is undefined there",
          row, scores[bad]);
    }
    return scores;
  }
}
