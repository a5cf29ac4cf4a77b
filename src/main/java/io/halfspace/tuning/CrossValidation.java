package io.halfspace.tuning;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.SearchResult.Candidate;
import io.halfspace.tuning.SearchResult.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * Judges trainers on rows that their models have not seen: by stratified, grouped or forward folds,
 * by folds of your own, or by one validation set. Scaling, table encoding and features are fitted
 * inside each fold. Immutable.
 *
 * <pre>{@code
 * CrossValidation folds = CrossValidation.of(5);
 * double accuracy = folds.score(Trainer.svm(), data).mean();
 * Classifier<String> tuned = folds.chooseLambda(Trainer.svm(), data).classifier();
 * }</pre>
 *
 * <p>Fits run side by side, so a trainer's listener is called from several threads. The results do
 * not depend on the number of threads. An interrupt ends every call with a {@link
 * java.util.concurrent.CancellationException}.
 */
public final class CrossValidation {
  private static final int AS_THE_TRAINER = 0;

  /** Makes the folds of any data set. */
  private interface Scheme {
    <L> Folds<L> folds(Dataset<L> data, long seed);
  }

  private record Within(int count, Splitter splitter) implements Scheme {
    @Override
    public <L> Folds<L> folds(Dataset<L> data, long seed) {
      return Folds.of(data, count, splitter, seed);
    }
  }

  private record Against(Dataset<?> validation) implements Scheme {
    @Override
    public <L> Folds<L> folds(Dataset<L> data, long seed) {
      return Folds.of(data, validation);
    }
  }

  private final Scheme scheme;
  private final long seed;
  private final Metric metric;
  private final int threads;

  private CrossValidation(Scheme scheme, long seed, Metric metric, int threads) {
    this.scheme = scheme;
    this.seed = seed;
    this.metric = metric;
    this.threads = threads;
  }

  private CrossValidation(Scheme scheme) {
    this(scheme, 0, Metric.accuracy(), AS_THE_TRAINER);
  }

  /**
   * Stratified folds: each row is tested once, by a model trained on the other folds. Test parts
   * differ by at most one row, in all and in each class.
   */
  public static CrossValidation of(int folds) {
    return within(folds, 2, Splitter.stratified());
  }

  /**
   * Folds that keep each group together, such as the rows of one patient, so that no model is
   * tested on a group that it has seen. They are as even in each class as the groups allow.
   *
   * @param groups one value for each row of the data; rows with equal values are a group
   */
  public static CrossValidation grouped(int folds, List<?> groups) {
    return within(folds, 2, Splitter.grouped(groups));
  }

  /**
   * For rows in time order, the oldest first: cuts them into {@code folds + 1} stretches, and tests
   * each but the first on a model of all the rows before it.
   */
  public static CrossValidation forward(int folds) {
    return within(folds, 1, Splitter.forward());
  }

  /** Folds of your own. */
  public static CrossValidation of(List<Fold> folds) {
    return within(folds.size(), 1, Splitter.given(folds));
  }

  /** One fold: every model trains on all the data, and is tested on these other rows. */
  public static CrossValidation against(Dataset<?> validation) {
    return new CrossValidation(new Against(Objects.requireNonNull(validation, "validation")));
  }

  private static CrossValidation within(int folds, int least, Splitter splitter) {
    return new CrossValidation(
        new Within(Require.atLeast("The number of folds", folds, least), splitter));
  }

  /**
   * The seed that deals the rows into stratified or grouped folds; 0 by default. Trainers keep
   * their own.
   */
  public CrossValidation withSeed(long newSeed) {
    return new CrossValidation(scheme, newSeed, metric, threads);
  }

  /** What to measure on the held-out rows, and to rank by; accuracy by default. */
  public CrossValidation withMetric(Metric newMetric) {
    return new CrossValidation(scheme, seed, Objects.requireNonNull(newMetric, "metric"), threads);
  }

  /**
   * The most threads to train on, shared among the fits. By default it is that of the trainer, and
   * for a grid the least.
   */
  public CrossValidation withThreads(int count) {
    return new CrossValidation(
        scheme, seed, metric, Require.atLeast("The number of threads", count, 1));
  }

  /**
   * The folds themselves. Those cut from the data have the same list of classes in every part, and
   * no rows of weight 0.
   */
  public <L> List<Split<L>> splits(Dataset<L> data) {
    Folds<L> folds = scheme.folds(data, seed);
    return IntStream.range(0, folds.count()).mapToObj(folds::split).toList();
  }

  /** Estimates how well a trainer's models do on rows that they have not seen. */
  public <L> FoldScores score(Trainer trainer, Dataset<L> data) {
    return rank(Grid.of(trainer), data, new ArrayList<>()).get(0).scores();
  }

  /**
   * Scores every trainer of a grid on the same folds, and fits the best on all rows. One that
   * diverges or refuses its settings is left out of the ranking, with a warning; if all do, the
   * first one's exception is thrown.
   */
  public <L> SearchResult<L> search(Grid grid, Dataset<L> data) {
    List<Failure> failures = new ArrayList<>();
    List<Candidate> ranking = rank(grid, data, failures);
    if (!failures.isEmpty()) {
      warn(
          Text.format(
              "%d of %d trainers are not ranked. %s",
              failures.size(), grid.size(), failures.get(0)));
    }
    return new SearchResult<>(ranking, failures, refit(ranking.get(0).trainer(), data));
  }

  /** Chooses the strength of an L2 penalty, and fits all rows with it. */
  public <L> LambdaPath<L> chooseLambda(Trainer trainer, Dataset<L> data) {
    return chooseLambda(trainer, data, Regularizer::l2);
  }

  /**
   * Chooses the strength of any penalty, and fits all rows with it. In each fold the fits go from
   * the strongest λ to the weakest, each starting from the one before. A λ at which training
   * diverges is left out, with a warning; if all do, the first exception is thrown.
   *
   * @param penalty takes the place of the trainer's own, such as {@code Regularizer::l1}
   * @param lambdas the strengths to try, in any order. If there are none, the path has two steps a
   *     decade, from 1,000 times the trainer's default λ down to a tenth of it. It goes on upwards
   *     while the strongest is the best, and downwards until it is a decade past the best
   */
  public <L> LambdaPath<L> chooseLambda(
      Trainer trainer, Dataset<L> data, DoubleFunction<Regularizer> penalty, double... lambdas) {
    double[] falling =
        Arrays.stream(lambdas)
            .map(lambda -> -Require.nonNegative("lambda", lambda))
            .distinct()
            .sorted()
            .map(negated -> -negated)
            .toArray();
    PathSearch<L> search =
        new PathSearch<>(trainer, penalty, scheme.folds(data, seed), metric, threadsFor(trainer));
    List<LambdaPath.Step> steps =
        falling.length > 0 ? search.through(falling) : search.around(defaultLambda(trainer, data));
    if (!search.diverged().isEmpty()) {
      warn(
          "Training diverged at these lambdas, which are left out: "
              + Text.list(search.diverged())
              + ". A lower learning rate would allow them");
    }
    return new LambdaPath<>(
        steps,
        refit(trainer.withRegularizer(penalty.apply(LambdaPath.bestOf(steps).lambda())), data));
  }

  static void warn(String message) {
    System.getLogger(CrossValidation.class.getName()).log(System.Logger.Level.WARNING, message);
  }

  /** The trainer's own choice follows the scale of the features, and one step reveals it. */
  private double defaultLambda(Trainer trainer, Dataset<?> data) {
    return refit(trainer.withOptimizer(Optimizer.sgd().withSteps(1)), data)
        .settings()
        .chosenLambda()
        .orElse(1.0 / data.size());
  }

  private <L> Classifier<L> refit(Trainer trainer, Dataset<L> data) {
    return trainer.withThreads(threadsFor(trainer)).fit(data);
  }

  private int threadsFor(Trainer trainer) {
    return threads == AS_THE_TRAINER ? trainer.threads() : threads;
  }

  private <L> List<Candidate> rank(Grid grid, Dataset<L> data, List<Failure> failures) {
    Folds<L> dealt = scheme.folds(data, seed);
    int folds = dealt.count();
    double[][] values = new double[grid.size()][folds];
    RuntimeException[][] thrown = new RuntimeException[grid.size()][folds];
    Fits.run(
        grid.points().stream().mapToInt(point -> threadsFor(point.trainer())).min().orElseThrow(),
        Math.multiplyExact(grid.size(), folds),
        (job, threadsEach) -> {
          int point = job / folds;
          int fold = job % folds;
          Split<L> split = dealt.split(fold);
          Classifier<L> model;
          try {
            model = grid.points().get(point).trainer().withThreads(threadsEach).fit(split.train());
          } catch (DivergenceException | IllegalArgumentException e) {
            thrown[point][fold] = e;
            return;
          }
          values[point][fold] = metric.measure(model.evaluate(split.test()));
        });
    List<Candidate> ranking = new ArrayList<>();
    for (int k = 0; k < grid.size(); k++) {
      Grid.Point point = grid.points().get(k);
      FoldScores scores = new FoldScores(metric, values[k], dealt.warnings());
      Arrays.stream(thrown[k])
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresentOrElse(
              cause -> failures.add(new Failure(point.choices(), cause)),
              () -> ranking.add(new Candidate(point.choices(), point.trainer(), scores)));
    }
    if (ranking.isEmpty()) {
      throw failures.get(0).cause();
    }
    ranking.sort(Comparator.comparing(Candidate::scores, FoldScores.BEST_FIRST));
    return ranking;
  }
}
