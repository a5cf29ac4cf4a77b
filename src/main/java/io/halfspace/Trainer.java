package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.engine.ClassWeights;
import io.halfspace.engine.Model;
import io.halfspace.engine.OnlineTraining;
import io.halfspace.engine.Plan;
import io.halfspace.engine.Start;
import io.halfspace.engine.Training;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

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
  /** Never changed once this trainer exists; a final field publishes it safely. */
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
    return new Trainer(new Plan()).withLoss(loss);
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
        .with(next -> next.inverseStrength = c);
  }

  /** Another loss. */
  public Trainer withLoss(Loss loss) {
    return with(next -> next.loss = Objects.requireNonNull(loss, "loss"));
  }

  /** The score function; {@link ScoreFunction#linear} by default. */
  public Trainer withScoreFunction(ScoreFunction score) {
    return with(next -> next.score = Objects.requireNonNull(score, "score"));
  }

  /**
   * The penalty on the weights of the scaled features. By default it is L2, with λ from 1/(2n) for
   * n rows upwards, the more so the less signal a short pilot fit finds.
   */
  public Trainer withRegularizer(Regularizer regularizer) {
    return with(next -> next.regularizer = Objects.requireNonNull(regularizer, "regularizer"));
  }

  /** The optimizer; {@link Optimizer#sgd()} by default. */
  public Trainer withOptimizer(Optimizer optimizer) {
    return with(next -> next.optimizer = Objects.requireNonNull(optimizer, "optimizer"));
  }

  /**
   * The scaling; by default {@link Scaling#standardize}, {@link Scaling#rootMeanSquare} without a
   * bias, or {@link Scaling#sparse} for data that is nearly all zeros.
   */
  public Trainer withScaling(Scaling scaling) {
    return with(next -> next.scaling = Objects.requireNonNull(scaling, "scaling"));
  }

  /** Describes each row by these features, side by side, in place of its own values. */
  public Trainer withFeatures(Transform... transforms) {
    return with(next -> next.transforms = List.of(transforms));
  }

  /** Also trains on the mirror image of each training image, after any rows are held out. */
  public Trainer withMirroring() {
    return with(next -> next.mirroring = true);
  }

  /** The seed of all randomness; 0 by default. */
  public Trainer withSeed(long seed) {
    return with(next -> next.seed = seed);
  }

  /** The most threads to use; all cores by default. It never changes the result. */
  public Trainer withThreads(int threads) {
    return with(next -> next.threads = Require.atLeast("The number of threads", threads, 1));
  }

  /** Watches training, and may stop it. */
  public Trainer withListener(Listener listener) {
    return with(next -> next.listener = Objects.requireNonNull(listener, "listener"));
  }

  /** Starts from Gaussian weights of this deviation; a linear score otherwise starts from zero. */
  public Trainer withRandomInitialWeights(double deviation) {
    return with(
        next -> next.start = new Start.Gaussian(Require.nonNegative("deviation", deviation)));
  }

  /** Starts from a copy of these numbers, which apply to the features after scaling. */
  public Trainer withInitialWeights(double[][] weights, double[] bias) {
    return with(next -> next.start = Start.Given.copying(weights, bias));
  }

  /** Starts from a classifier, and keeps its classes, table encoding and fitted features. */
  public Trainer withWarmStart(Classifier<?> classifier) {
    return with(
        next ->
            next.start =
                new Start.Warm((Model<?>) Objects.requireNonNull(classifier, "classifier")));
  }

  /**
   * Multiplies each row's weight by that of its class; classes that are not named weigh 1. Rows for
   * validation are weighed in the same way.
   */
  public Trainer withClassWeights(Map<?, ? extends Number> weights) {
    return with(next -> next.classWeights = ClassWeights.given(weights));
  }

  /** Weighs the rows so that every class counts the same in total. */
  public Trainer withBalancedClassWeights() {
    return with(next -> next.classWeights = ClassWeights.balanced());
  }

  /** Records the loss and accuracy on these rows after each epoch. */
  public Trainer withValidation(Dataset<?> validation) {
    return validating(Objects.requireNonNull(validation, "validation"), 0, false);
  }

  /** Stops when the loss on these rows no longer falls, and keeps the best epoch's weights. */
  public Trainer withEarlyStopping(Dataset<?> validation) {
    return validating(Objects.requireNonNull(validation, "validation"), 0, true);
  }

  /** Early stopping on a stratified share of the training rows, which it holds out. */
  public Trainer withEarlyStopping(double fraction) {
    return validating(null, Require.fraction("The held-out fraction", fraction), true);
  }

  /** Epochs without a better validation loss before early stopping; by default 5, and 100 steps. */
  public Trainer withPatience(int epochs) {
    return with(next -> next.patience = Require.atLeast("patience", epochs, 1));
  }

  /** Holds out a stratified share of the rows and fits probabilities to them, as an SVM needs. */
  public Trainer withCalibration(double fraction) {
    return with(
        next -> next.calibrationFraction = Require.fraction("The held-out fraction", fraction));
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

  /** Starts to learn one batch at a time. Every class must be declared here. */
  public <L> OnlineLearner<L> online(Collection<L> classes) {
    return new OnlineTraining<>(plan, classes);
  }

  private Trainer validating(Dataset<?> validation, double fraction, boolean stopEarly) {
    return with(
        next -> {
          next.validation = validation;
          next.validationFraction = fraction;
          next.stopEarly = stopEarly;
        });
  }

  private Trainer with(Consumer<Plan> change) {
    Plan next = plan.copy();
    change.accept(next);
    return new Trainer(next);
  }
}
