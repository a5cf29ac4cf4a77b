package io.halfspace.engine;

import io.halfspace.Settings;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Split;
import io.halfspace.features.Features;
import io.halfspace.features.FitContext;
import io.halfspace.features.Transform;
import io.halfspace.features.pipeline.Mirroring;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.History;
import io.halfspace.optim.Lbfgs;
import io.halfspace.optim.lbfgs.QuasiNewton;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.sgd.SgdRecipe;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.score.batch.Interleaved;
import io.halfspace.storage.Storage;
import java.util.SplittableRandom;

/** One call of {@code fit}: hold rows out, fit the features and scaling, then minimise. */
public final class Training {

  private Training() {}

  /** See {@link Trainer#fit}. */
  public static <L> Model<L> fit(Plan plan, Dataset<L> given) {
    Team.stopIfInterrupted();
    if (plan.optimizer instanceof Lbfgs) {
      QuasiNewton.requireSmooth(plan.loss); // now, and not after minutes of computing features
    }
    Require.that(
        plan.patience == 0 || plan.stopEarly,
        "A patience of %d epochs has no effect without early stopping; add withEarlyStopping",
        plan.patience);
    Dataset<L> data = TrainingRows.prepare(plan, given);
    Dataset<L> calibration = null;
    if (plan.calibrationFraction > 0) {
      Split<L> split = data.holdOut(plan.calibrationFraction, plan.seed);
      data = split.train();
      calibration = split.test();
    }
    Dataset<L> validation =
        plan.validation == null
            ? null
            : TrainingRows.weighed(plan, TrainingRows.matched(plan.validation, data.classes()));
    if (plan.validationFraction > 0) {
      Split<L> split = data.holdOut(plan.validationFraction, plan.seed);
      data = split.train();
      validation = split.test();
    }
    Model<L> model = train(plan, plan.mirroring ? Mirroring.addTo(data) : data, validation);
    return calibration == null ? model : model.calibrate(calibration);
  }

  private static <L> Model<L> train(Plan plan, Dataset<L> data, Dataset<L> validation) {
    FitContext context = plan.context();
    Features pipeline = pipeline(plan, data);
    Storage features = pipeline.apply(data.rows(), context).storage();
    Team team = new Team(plan.threads);
    UsedColumns columns = UsedColumns.of(features, plan);
    Examples unscaled =
        Examples.unscaled(data.withRows(Rows.of(columns.select(features, team))), team);
    Coordinates coordinates = Coordinates.fit(plan, plan.scaling, unscaled.profile(), columns);
    Examples examples = unscaled.scaledBy(coordinates.scaler());
    DataTerm dataTerm = new DataTerm(examples, plan.score, plan.loss, false);
    SplittableRandom random = new SplittableRandom(plan.seed);
    Parameters p =
        validation == null && interleaves(plan, examples)
            ? Interleaved.zeros(examples.classes(), examples.features().width())
            : coordinates.start(examples.classes(), random);
    Penalty penalty = Penalty.choose(plan, dataTerm);

    DataTerm validationTerm = null;
    if (validation != null) {
      Dataset<L> rows =
          validation.withRows(
              Rows.of(columns.select(pipeline.apply(validation.rows(), context).storage(), team)));
      validationTerm =
          new DataTerm(Examples.of(rows, examples.scaler(), team), plan.score, plan.loss, false);
    }
    DataObjective f = new DataObjective(dataTerm, penalty.regularizer(), plan.regularizer == null);
    Recorder run = new Recorder(plan, f, p, validationTerm, random);
    History history = run.finish(plan.optimizer.minimize(f, p, run));
    Settings settings = run.settings(penalty, coordinates.scaling(), history.steps());
    return new Model<>(
        data.classes(),
        pipeline,
        coordinates.scorer(p, data.classes().size(), team),
        plan.loss.link(),
        0,
        settings,
        history);
  }

  /** Whether no code but the library's own sparse descent will see the layout of W. */
  private static boolean interleaves(Plan plan, Examples examples) {
    return plan.start == null
        && plan.mayRearrangeWeights()
        && plan.optimizer instanceof SgdRecipe recipe
        && recipe.descendsSparsely(
            examples, plan.regularizer == null ? Regularizer.none() : plan.regularizer)
        && Interleaved.suits(examples.features(), examples.classes())
        && plan.score.getClass() == ScoreFunction.linear().getClass();
  }

  /** Fits the features, or keeps those of a warm start, and refuses a model that is too large. */
  static Features pipeline(Plan plan, Dataset<?> data) {
    Require.that(
        plan.warmStart() == null
            || plan.transforms.isEmpty()
            || plan.transforms.size() == plan.warmStart().transforms().size(),
        "A warm start keeps its own features, and they are not the %d given here; leave out withFeatures, or the warm start",
        plan.transforms.size());
    Features pipeline =
        plan.warmStart() != null
            ? plan.warmStart().pipeline()
            : Features.fit(data, plan.context(), plan.transforms.toArray(Transform[]::new));
    Require.modelSize(data.classes().size(), pipeline.width());
    return pipeline;
  }
}
