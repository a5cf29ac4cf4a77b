package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.design.LinearScorer;
import io.halfspace.design.Scorer;
import io.halfspace.features.Features;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.metrics.Evaluation;
import io.halfspace.metrics.Goal;
import io.halfspace.optim.History;
import io.halfspace.optim.Optimizer;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The library's own {@link Classifier}: row → features → scorer → decision.
 *
 * @param threads the most that it uses for many rows
 */
record Model<L>(
    Classes<L> labels,
    Features features,
    Scorer scorer,
    Decision decision,
    Settings settings,
    History history,
    int threads)
    implements Classifier<L> {

  /** A model as training leaves it. */
  static <L> Model<L> trained(
      Plan plan,
      List<L> classes,
      Features features,
      Scorer scorer,
      Settings settings,
      History history) {
    Decision decision = Decision.after(plan, classes.size());
    return new Model<>(
        new Classes<>(classes),
        features,
        scorer.plus(decision.calibration().offsets()),
        decision,
        settings,
        history,
        plan.execution().threads());
  }

  /** The classifier as a model, or an error that says what cannot be done with another. */
  static Model<?> of(Classifier<?> classifier, String use) {
    if (Objects.requireNonNull(classifier, "classifier") instanceof Model<?> model) {
      return model;
    }
    throw Require.failure(
        "%s needs a classifier that Halfspace made, but this is a %s; give one from Trainer.fit or Classifier.of",
        use, classifier.getClass().getName());
  }

  @Override
  public List<L> classes() {
    return labels.list();
  }

  @Override
  public Prediction<L> prediction(double[] row) {
    return prediction(0, scorer.scores(features.apply(row)));
  }

  @Override
  public Prediction<L> prediction(float[] row) {
    return prediction(scorer.widen(row));
  }

  @Override
  public Prediction<L> prediction(Map<String, ?> row) {
    return prediction(0, scorer.scores(features.apply(row).storage(), 0));
  }

  @Override
  public Prediction<L> prediction(String text) {
    return prediction(0, scorer.scores(features.apply(text).storage(), 0));
  }

  @Override
  public Prediction<L> prediction(Row row) {
    return prediction(0, scorer.scores(featuresOf(row.asRows()), 0));
  }

  private Prediction<L> prediction(int row, double[] scores) {
    int winner = decision.winner(checked(row, scores));
    return new Prediction<>(labels, scores, winner, decision.calibration().scale());
  }

  @Override
  public List<Prediction<L>> predictions(Rows rows) {
    return fromPredictions(rows, prediction -> prediction);
  }

  @Override
  public List<Map<L, Double>> probabilities(Rows rows) {
    return fromPredictions(rows, Prediction::probabilities);
  }

  /** Takes what is wanted of each row's prediction on all cores, while that is still in cache. */
  private <T> List<T> fromPredictions(Rows rows, Function<Prediction<L>, T> wanted) {
    List<T> all = new ArrayList<>(Collections.nCopies(rows.size(), null));
    scorer.scoreAllExactly(
        featuresOf(rows),
        new Team(threads),
        (row, scores) -> all.set(row, wanted.apply(prediction(row, scores))));
    return Collections.unmodifiableList(all);
  }

  @Override
  public List<L> predict(Rows rows) {
    List<L> all = new ArrayList<>(Collections.nCopies(rows.size(), null));
    scorer.scoreAll(
        featuresOf(rows),
        decision.lead(),
        new Team(threads),
        (row, scores) -> all.set(row, classes().get(decision.winner(checked(row, scores)))));
    return Collections.unmodifiableList(all);
  }

  @Override
  public boolean hasProbabilities() {
    return logitScale() > 0;
  }

  @Override
  public double logitScale() {
    return decision.calibration().scale();
  }

  @Override
  public Evaluation<L> evaluate(Dataset<L> data) {
    Storage rows = featuresOf(data.rows());
    double scale = hasProbabilities() ? decision.calibration().scale() : 1;
    return Evaluation.of(
        data,
        classes(),
        hasProbabilities(),
        receiver ->
            scorer.scoreAll(
                rows,
                decision.lead(),
                new Team(threads),
                (row, scores) -> {
                  int winner = decision.winner(checked(row, scores));
                  Vectors.scale(scale, scores);
                  receiver.accept(row, winner, scores);
                }));
  }

  @Override
  public Model<L> calibrate(Dataset<L> heldOut) {
    Dataset<L> matched = heldOut.withClasses(classes());
    double[] earlier = decision.calibration().offsets();
    double[][] scores = scores(matched.rows());
    for (double[] row : scores) {
      Vectors.addScaled(-1, earlier, row);
    }
    Calibration fitted =
        Calibration.fit(
            new HeldOutScores(scores, matched.classIndices(), matched.rowWeights()),
            Optimizer.lbfgs().withTolerance(1e-10),
            new Team(threads));
    double[] change = fitted.offsets().clone();
    Vectors.addScaled(-1, earlier, change);
    // A threshold that was set goes on making the same decisions.
    double lead = decision.lead() == 0 ? 0 : decision.lead() + change[1] - change[0];
    return with(scorer.plus(change), new Decision(fitted, lead));
  }

  @Override
  public Classifier<L> withThreshold(L label, double probability) {
    Require.fraction("The threshold", probability);
    if (!hasProbabilities()) {
      throw new IllegalStateException(
          "This model has no probabilities to compare with a threshold. Use withScoreThreshold, or train with Trainer.withCalibration(fraction)");
    }
    return withScoreThreshold(
        label, Math.log(probability / (1 - probability)) / decision.calibration().scale());
  }

  @Override
  public Classifier<L> withThreshold(L label, Goal goal, Dataset<L> heldOut) {
    int place = placeAmongTwo(label);
    double[] leads =
        Arrays.stream(scores(heldOut.rows())).mapToDouble(s -> s[place] - s[1 - place]).toArray();
    return withScoreThreshold(label, goal.threshold(label, heldOut, leads));
  }

  @Override
  public Classifier<L> withScoreThreshold(L label, double lead) {
    int place = placeAmongTwo(label);
    Require.that(Double.isFinite(lead), "The threshold must be finite, but is %s", lead);
    return with(scorer, new Decision(decision.calibration(), place == 1 ? lead : -lead));
  }

  private int placeAmongTwo(L label) {
    Require.that(
        classes().size() == 2,
        "A threshold needs two classes, but this model has %s; use class weights",
        Text.list(classes()));
    return labels.placeOf(label);
  }

  Model<L> with(Features newFeatures, Scorer newScorer) {
    return new Model<>(labels, newFeatures, newScorer, decision, settings, history, threads);
  }

  /** Whether these are the transforms that it was trained with. */
  boolean wasGiven(List<Transform> transforms) {
    String given = Settings.describe(transforms);
    return features.mayComeFrom(transforms)
        && (given.equals(settings.features())
            || given.equals(Settings.describe(features.transforms())));
  }

  /** Refuses to be the warm start of another kind of score function. */
  void requireScoreLike(ScoreFunction score) {
    Require.that(
        score.isLinear() == scorer instanceof LinearScorer,
        "The warm start's score function is %s, but this trainer's is %s; use the same one",
        settings.scoreFunction(),
        Text.describe(score));
  }

  private Model<L> with(Scorer newScorer, Decision newDecision) {
    return new Model<>(labels, features, newScorer, newDecision, settings, history, threads);
  }

  @Override
  public double[][] weights() {
    return Vectors.copy(rawWeights());
  }

  /** W itself, not to be changed. */
  double[][] rawWeights() {
    return scorer.parameters().weights();
  }

  @Override
  public double[] bias() {
    return scorer.parameters().bias().clone();
  }

  /** The bias of a linear score as training left it. */
  double[] uncalibratedBias() {
    double[] bias = bias();
    Vectors.addScaled(-1, decision.calibration().offsets(), bias);
    return bias;
  }

  @Override
  public Map<String, Double> weightsByFeature(L label) {
    return new Explainer(this).weightsByFeature(labels.placeOf(label));
  }

  @Override
  public List<Contribution> explain(Map<String, ?> row, L label) {
    return new Explainer(this).explain(features.explain(row), labels.placeOf(label));
  }

  @Override
  public List<Contribution> explain(String text, L label) {
    return new Explainer(this).explain(features.explain(text), labels.placeOf(label));
  }

  @Override
  public List<Contribution> explain(Row row, L label) {
    return new Explainer(this).explain(features.explain(row.asRows()), labels.placeOf(label));
  }

  @Override
  public List<String> featureNames() {
    return features.names();
  }

  @Override
  public List<String> describeColumns() {
    return features.describeColumns();
  }

  @Override
  public Schema schema() {
    return features.input();
  }

  @Override
  public List<FittedTransform> transforms() {
    return features.transforms();
  }

  @Override
  public String toString() {
    String threshold =
        decision.lead() == 0
            ? ""
            : Text.format(
                ", predicting %s when its score leads by more than %.4g",
                classes().get(1), decision.lead());
    return Text.format(
        "Classifier of %s on %d features%s: %s",
        Text.list(classes()), features.width(), threshold, settings);
  }

  private Storage featuresOf(Rows rows) {
    return features.apply(rows, new FitContext(0, threads, FitContext.of(0).progress())).storage();
  }

  static double[] checked(int row, double[] scores) {
    int bad = Vectors.firstNonFinite(scores);
    if (bad >= 0) {
      throw Require.failure(
          "A score of row %d is %s; the row's values are too large for this model, or its score function is undefined there",
          row, scores[bad]);
    }
    return scores;
  }
}
