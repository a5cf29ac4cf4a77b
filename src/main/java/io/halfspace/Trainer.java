package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Minimises the mean loss of the scores plus a penalty. Whatever is not given is chosen from the
 * data, and shows in {@link Classifier#settings}. Immutable, and safe to share between threads:
 * each {@code with} method returns a new trainer.
 *
 * <pre>{@code
 * Split<Integer> split = Samples.digits().holdOut(0.2, 42);
 * Classifier<Integer> model = Trainer.softmax().fit(split.train());
 * System.out.println(model.evaluate(split.test()));
 * }</pre>
 */
public final class Trainer {
  private final Plan plan;

  private Trainer(Plan plan) {
    this.plan = plan;
  }

  /** The softmax classifier, also known as multinomial logistic regression. */
  public static Trainer softmax() {
    return of(Loss.softmax());
  }

  /** The multiclass SVM, with the summed hinge loss. */
  public static Trainer svm() {
    return of(Loss.hinge());
  }

  /** A trainer for any loss. */
  public static Trainer of(Loss loss) {
    return new Trainer(Plan.of(Objects.requireNonNull(loss, "loss")));
  }

  /**
   * The model of scikit-learn's {@code LogisticRegression(C)}: softmax on unscaled features, solved
   * by L-BFGS, with λ = 1/(2Cn) for n rows, or 1/(Cn) for two classes.
   */
  public static Trainer logisticRegression(double c) {
    Require.positive("C", c);
    return softmax()
        .withScaling(Scaling.none())
        .withOptimizer(Optimizer.lbfgs().withTolerance(1e-8))
        .withPenalty(
            "C = " + c, (classes, rows) -> Regularizer.l2(1 / ((classes == 2 ? 1 : 2) * c * rows)));
  }

  /** Another loss. */
  public Trainer withLoss(Loss loss) {
    Plan.Parts old = plan.parts();
    return with(
        new Plan.Parts(
            Objects.requireNonNull(loss, "loss"),
            old.score(),
            old.penalty(),
            old.optimizer(),
            old.start()));
  }

  /** The score function; {@link ScoreFunction#linear} by default. */
  public Trainer withScoreFunction(ScoreFunction score) {
    Plan.Parts old = plan.parts();
    return with(
        new Plan.Parts(
            old.loss(),
            Objects.requireNonNull(score, "score"),
            old.penalty(),
            old.optimizer(),
            old.start()));
  }

  /**
   * The penalty on the weights of the scaled features. By default it is L2, with λ chosen by the
   * loss on held-out rows; under {@code sgd(rate)} or your own optimizer, λ is 1/(2n) for n rows.
   */
  public Trainer withRegularizer(Regularizer regularizer) {
    return withPenalty(
        Text.describe(Objects.requireNonNull(regularizer, "regularizer")),
        (classes, rows) -> regularizer);
  }

  /** The optimizer; {@link Optimizer#automatic} by default. */
  public Trainer withOptimizer(Optimizer optimizer) {
    Plan.Parts old = plan.parts();
    return with(
        new Plan.Parts(
            old.loss(),
            old.score(),
            old.penalty(),
            Objects.requireNonNull(optimizer, "optimizer"),
            old.start()));
  }

  /** The scaling; {@link Scaling#automatic} by default. */
  public Trainer withScaling(Scaling scaling) {
    Plan.Inputs old = plan.inputs();
    return with(
        new Plan.Inputs(
            old.transforms(), Optional.of(scaling), old.mirroring(), old.classWeights()));
  }

  /** Describes each row by these features, side by side, in place of its own values. */
  public Trainer withFeatures(Transform... transforms) {
    Plan.Inputs old = plan.inputs();
    return with(
        new Plan.Inputs(List.of(transforms), old.scaling(), old.mirroring(), old.classWeights()));
  }

  /** Also trains on the mirror image of each training image, after any rows are held out. */
  public Trainer withMirroring() {
    Plan.Inputs old = plan.inputs();
    return with(new Plan.Inputs(old.transforms(), old.scaling(), true, old.classWeights()));
  }

  /** The seed of all randomness; 0 by default. */
  public Trainer withSeed(long seed) {
    Plan.Execution old = plan.execution();
    return with(new Plan.Execution(seed, old.threads(), old.listener()));
  }

  /**
   * The most threads for training and for the classifier; all cores by default. It changes no
   * result.
   */
  public Trainer withThreads(int threads) {
    Plan.Execution old = plan.execution();
    return with(
        new Plan.Execution(
            old.seed(), Require.atLeast("The number of threads", threads, 1), old.listener()));
  }

  /** Watches training, and may stop it. */
  public Trainer withListener(Listener listener) {
    Plan.Execution old = plan.execution();
    return with(new Plan.Execution(old.seed(), old.threads(), Optional.of(listener)));
  }

  /** The same for a listener that may also look at the classifier, or save a checkpoint. */
  public Trainer withListener(CheckpointListener listener) {
    return withListener(new Checkpoint.Watcher(Objects.requireNonNull(listener, "listener")));
  }

  /** Starts from Gaussian weights of this deviation; a linear score otherwise starts from zero. */
  public Trainer withRandomInitialWeights(double deviation) {
    return withStart(Start.gaussian(Require.nonNegative("deviation", deviation)));
  }

  /** Starts from a copy of these numbers, which apply to the features after scaling. */
  public Trainer withInitialWeights(double[][] weights, double[] bias) {
    return withStart(Start.given(weights, bias));
  }

  /**
   * Starts from a classifier, and keeps its classes, features, calibration and threshold. New
   * words, categories and sparse indices get features too.
   */
  public Trainer withWarmStart(Classifier<?> classifier) {
    return withStart(Start.warm(Model.of(classifier, "A warm start")));
  }

  /** The same, with more classes than the classifier has. */
  public <L> Trainer withWarmStart(Classifier<L> classifier, Collection<? extends L> newClasses) {
    Set<L> all = new HashSet<>(classifier.classes());
    all.addAll(newClasses);
    return withStart(Start.warm(WarmStarts.withClasses(Model.of(classifier, "A warm start"), all)));
  }

  /**
   * Multiplies each row's weight by that of its class; classes that are not named weigh 1. Rows for
   * validation are weighed in the same way.
   */
  public Trainer withClassWeights(Map<?, ? extends Number> weights) {
    Plan.Inputs old = plan.inputs();
    return with(
        new Plan.Inputs(
            old.transforms(),
            old.scaling(),
            old.mirroring(),
            Optional.of(ClassWeights.given(weights))));
  }

  /** Weighs the rows so that every class counts the same in total. */
  public Trainer withBalancedClassWeights() {
    Plan.Inputs old = plan.inputs();
    return with(
        new Plan.Inputs(
            old.transforms(),
            old.scaling(),
            old.mirroring(),
            Optional.of(ClassWeights.balanced())));
  }

  /** Records the loss and accuracy on these rows after each epoch. */
  public Trainer withValidation(Dataset<?> validation) {
    return withValidation(new Plan.Validation(Optional.of(validation), 0, false));
  }

  /** Stops when the loss on these rows no longer falls, and keeps the best epoch's weights. */
  public Trainer withEarlyStopping(Dataset<?> validation) {
    return withValidation(new Plan.Validation(Optional.of(validation), 0, true));
  }

  /** Early stopping on a stratified share of the training rows, which it holds out. */
  public Trainer withEarlyStopping(double fraction) {
    Require.fraction("The held-out fraction", fraction);
    return withValidation(new Plan.Validation(Optional.empty(), fraction, true));
  }

  /** Epochs without a better validation loss before early stopping; by default 5, and 100 steps. */
  public Trainer withPatience(int epochs) {
    Plan.Checks old = plan.checks();
    return with(
        new Plan.Checks(
            old.validation(),
            OptionalInt.of(Require.atLeast("patience", epochs, 1)),
            old.calibration()));
  }

  /**
   * Holds out a stratified share of the rows and {@linkplain Classifier#calibrate calibrates} on
   * them, as an SVM needs. The probabilities follow the rates of the rows as given, whatever the
   * class weights.
   */
  public Trainer withCalibration(double fraction) {
    Require.fraction("The held-out fraction", fraction);
    Plan.Checks old = plan.checks();
    return with(new Plan.Checks(old.validation(), old.patience(), OptionalDouble.of(fraction)));
  }

  /**
   * Trains a classifier. The same data, seed, machine and JVM flags give the same bits.
   *
   * @throws io.halfspace.optim.DivergenceException if a given learning rate makes the objective
   *     explode
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public <L> Classifier<L> fit(Dataset<L> data) {
    return Training.fit(plan, Objects.requireNonNull(data, "data"));
  }

  /**
   * Starts to learn these classes one batch at a time. The model grows by at most 2²⁴/(classes +
   * 12) features, which take about 256 MiB. A choice that cannot act on a stream is refused.
   */
  public <L> OnlineLearner<L> online(Collection<L> classes) {
    return new OnlineTraining<>(plan, classes, OptionalInt.empty());
  }

  /**
   * The same with at most this many features in all, each of about 16·(classes + 12) bytes. At the
   * limit new words and categories have no effect, and a higher sparse index is refused.
   */
  public <L> OnlineLearner<L> online(Collection<L> classes, int maxFeatures) {
    return new OnlineTraining<>(
        plan, classes, OptionalInt.of(Require.atLeast("maxFeatures", maxFeatures, 1)));
  }

  /** The most threads that it uses; {@link Integer#MAX_VALUE} for all cores. */
  public int threads() {
    return plan.execution().threads();
  }

  /** The choices that were made. */
  @Override
  public String toString() {
    return "Trainer: " + plan;
  }

  private Trainer withPenalty(String name, Plan.Strength strength) {
    Plan.Parts old = plan.parts();
    return with(
        new Plan.Parts(
            old.loss(),
            old.score(),
            Optional.of(new Plan.Penalty(name, strength)),
            old.optimizer(),
            old.start()));
  }

  Plan plan() {
    return plan;
  }

  private Trainer withStart(Start start) {
    return new Trainer(plan.withStart(start));
  }

  private Trainer withValidation(Plan.Validation validation) {
    Plan.Checks old = plan.checks();
    return with(new Plan.Checks(Optional.of(validation), old.patience(), old.calibration()));
  }

  private Trainer with(Plan.Parts parts) {
    return new Trainer(new Plan(parts, plan.inputs(), plan.checks(), plan.execution()));
  }

  private Trainer with(Plan.Inputs inputs) {
    return new Trainer(new Plan(plan.parts(), inputs, plan.checks(), plan.execution()));
  }

  private Trainer with(Plan.Checks checks) {
    return new Trainer(new Plan(plan.parts(), plan.inputs(), checks, plan.execution()));
  }

  private Trainer with(Plan.Execution execution) {
    return new Trainer(new Plan(plan.parts(), plan.inputs(), plan.checks(), execution));
  }
}
