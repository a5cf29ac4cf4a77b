package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.design.Compactor.Compact;
import io.halfspace.design.Scorer;
import io.halfspace.features.Features;
import io.halfspace.features.FitContext;
import io.halfspace.features.Growth;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The one implementation of {@link OnlineLearner}: batch → features → judge → scale → steps.
 *
 * @param <L> the type of the labels
 */
final class OnlineTraining<L> implements OnlineLearner<L> {
  /**
   * What a learner may grow by unless told otherwise, in units of a weight and its mean: 256 MiB.
   */
  private static final int ROOM = 1 << 24;

  /** What a feature costs besides its weights, in the same units. */
  private static final int OVERHEAD = 12;

  private final Plan plan;
  private final FitContext context;
  private final Start start;
  private final OptionalInt maxFeatures;
  private Classes<L> classes;
  private Decision decision;
  private Settings.Parts parts;
  private OnlineWeights weights;

  /** Null until the first batch, or a warm start, says what the rows are. */
  private Growth features;

  private History history = History.empty();
  private Progress progress = Progress.NONE;
  private boolean learning;

  /** Refuses every choice that could not act. */
  OnlineTraining(Plan given, Collection<L> declared, OptionalInt maxFeatures) {
    Require.that(
        given.checks().equals(Plan.of(given.parts().loss()).checks()),
        "Online learning holds no rows out, so it has no validation, early stopping, patience or calibration; use progress(), or evaluate or calibrate a snapshot");
    Require.that(
        given.inputs().classWeights().filter(ClassWeights::isBalanced).isEmpty(),
        "Balanced class weights need all the rows at once; give the weights with withClassWeights");
    Require.that(
        !(given.execution().listener().orElse(null) instanceof Checkpoint.Watcher),
        "Only fit gives its listener checkpoints; take the learner's snapshot(), or save the learner, between batches");
    classes = new Classes<>(ClassOrder.sorted(ClassOrder.places(List.copyOf(declared)).keySet()));
    Require.that(size() >= 2, "Training needs at least 2 classes, but got %s", declared);
    given.inputs().classWeights().ifPresent(factors -> factors.checkAgainst(classes.list()));
    this.maxFeatures = maxFeatures;
    plan = given.withStart(Start.DEFAULT); // lets go of a warm start's weights
    context = plan.context();
    start = given.warmStart().isPresent() ? Start.DEFAULT : given.parts().start();
    parts = Settings.Parts.of(given, given.inputs().scaling().orElse(Scaling.automatic()));
    weights = new OnlineWeights(plan, size());
    decision = Decision.after(plan, size());
    if (given.warmStart().isPresent()) {
      Require.that(
          classes.list().containsAll(given.warmStart().get().classes()),
          "The warm start has classes that are not among %s; declare them all",
          Text.list(classes.list()));
      Start warm = Start.warm(WarmStarts.withClasses(given.warmStart().get(), classes.list()));
      decision = Decision.after(given.withStart(warm), size());
      features = growthOf(WarmStarts.features(given));
      weights.start(warm, features);
    }
  }

  private int size() {
    return classes.list().size();
  }

  private Growth growthOf(Features first) {
    int room = plan.parts().score().isLinear() ? ROOM / (size() + OVERHEAD) : 0;
    int most = maxFeatures.orElse(first.width() + room);
    Require.that(
        first.width() <= most,
        "The model starts with %d features, above the limit of %d; raise maxFeatures",
        first.width(),
        most);
    Require.that(
        room > 0 || maxFeatures.isEmpty(),
        "A score function that is not linear takes up no new features; leave out maxFeatures");
    Require.modelSize(size(), first.width());
    return Growth.of(first, most);
  }

  @Override
  public synchronized Progress learn(Dataset<L> given) {
    requireIdle();
    double[] all = weighed(Objects.requireNonNull(given, "batch"));
    int[] counted = IntStream.range(0, all.length).filter(i -> all[i] > 0).toArray();
    if (counted.length == 0) {
      return Progress.NONE;
    }
    Dataset<L> batch = counted.length == all.length ? given : given.subset(counted);
    Growth before = features;
    int width = before == null ? 0 : before.width();
    learning = true;
    try {
      return learn(plan.inputs().mirroring() ? Mirroring.addTo(batch) : batch, batch.size());
    } catch (RuntimeException | Error e) {
      features = before == null ? null : before.upTo(width);
      weights = before == null ? new OnlineWeights(plan, size()) : weights;
      throw e;
    } finally {
      learning = false;
    }
  }

  /** The rows after the {@code originals} are mirror images, which are not judged. */
  private Progress learn(Dataset<L> data, int originals) {
    int[] labels = labels(data);
    if (features == null) {
      Transform[] transforms = plan.inputs().transforms().toArray(new Transform[0]);
      int most = maxFeatures.orElse(Integer.MAX_VALUE);
      Growth first = growthOf(Growth.begin(data, context, most, transforms));
      weights.start(start, first);
      features = first;
    }
    Compact batch = weights.compact(features.apply(data.rows(), context));
    Progress judged = judge(batch, labels, Arrays.copyOf(data.rowWeights(), originals));
    history = weights.learn(batch, features, labels, weighed(data), judged.loss());
    progress = progress.plus(judged);
    return judged;
  }

  private int[] labels(Dataset<L> data) {
    int[] labels = data.classIndices();
    for (int i = 0; i < labels.length; i++) {
      L label = data.classes().get(labels[i]);
      if (!classes.has(label)) {
        throw Require.failure(
            "The label %s is not among the model's classes %s; leave its rows out, or declare it with addClass",
            Text.label(label, classes.list()), Text.list(classes.list()));
      }
      labels[i] = classes.placeOf(label);
    }
    return labels;
  }

  private double[] weighed(Dataset<L> data) {
    double[] factors = data.rowWeights();
    for (int i = 0; i < factors.length; i++) {
      factors[i] *= classWeight(data.labels().get(i));
    }
    return factors;
  }

  private double classWeight(L label) {
    return plan.inputs().classWeights().map(factors -> factors.of(label)).orElse(1.0);
  }

  private Progress judge(Compact batch, int[] labels, double[] rowWeights) {
    Calibration calibration = decision.calibration();
    Scorer scorer = weights.scorer(batch.slots()).plus(calibration.offsets());
    Loss loss = calibration.scale() > 0 ? Loss.softmax() : plan.parts().loss();
    double losses = 0;
    double hits = 0;
    for (int i = 0; i < rowWeights.length; i++) {
      double[] scores = Model.checked(i, scorer.scores(batch.rows(), i));
      hits += decision.winner(scores) == labels[i] ? rowWeights[i] : 0;
      Vectors.scale(calibration.scale() > 0 ? calibration.scale() : 1, scores);
      losses += rowWeights[i] * loss.evaluate(scores, labels[i], new double[scores.length]);
    }
    double weight = Vectors.sum(rowWeights);
    return new Progress(rowWeights.length, weight, losses / weight, hits / weight);
  }

  @Override
  public synchronized Progress progress() {
    return progress;
  }

  @Override
  public synchronized void addClass(L label) {
    requireIdle();
    Require.that(
        !classes.has(Objects.requireNonNull(label, "label")), "%s is a class already", label);
    List<L> more = new ArrayList<>(classes.list());
    more.add(label);
    Classes<L> sorted = new Classes<>(ClassOrder.sorted(more));
    WarmStarts.requireRoomForClasses(decision, plan.parts().score().isLinear());
    decision = WarmStarts.mapped(decision, WarmStarts.mapping(classes.list(), sorted.list()));
    if (features == null) {
      weights = new OnlineWeights(plan, more.size());
    } else {
      weights.mapClasses(WarmStarts.mapping(classes.list(), sorted.list()));
    }
    classes = sorted;
  }

  @Override
  public synchronized Model<L> snapshot() {
    requireIdle();
    if (features == null) {
      throw new IllegalStateException("There is no model yet; call learn with a first batch");
    }
    return new Model<>(
        classes,
        features.features(),
        weights.scorer(features.slots()).plus(decision.calibration().offsets()),
        decision,
        weights.settings(parts),
        history,
        plan.execution().threads());
  }

  private void requireIdle() {
    if (learning) {
      throw new IllegalStateException(
          "The learner is in the middle of a batch; call it when learn has returned, not from its listener");
    }
  }

  /** The state of its snapshot and, under "learner", all else; later batches do not change it. */
  synchronized SavedModel.Contents checkpoint() {
    State state = SavedModel.state(snapshot());
    State own = state.part("learner").put("slots", features.slots());
    own.put("maxFeatures", features.limit()).put("weights", weights.state(features.width()));
    own.put("rows", progress.rows()).put("weight", progress.weight());
    own.put("loss", progress.loss()).put("accuracy", progress.accuracy());
    choices(classes.list()).save(own.part("trainer"));
    return new SavedModel.Contents(state, classes.list());
  }

  Choices choices(List<L> labels) {
    return new Choices(plan, weights.describeOptimizer(), labels);
  }

  /**
   * Goes on from a {@link #checkpoint}, which gave this model, with its labels in the saved order.
   */
  synchronized void restore(State saved, Model<L> model, List<L> savedLabels) {
    State own = saved.part("learner");
    int width = model.features().width();
    features =
        Growth.of(
            model.features(),
            own.slots("slots", 0, width),
            Require.atLeast("maxFeatures", own.integer("maxFeatures"), width));
    weights.restore(own.part("weights"), width, model.settings());
    if (!savedLabels.equals(classes.list())) {
      weights.mapClasses(WarmStarts.mapping(savedLabels, classes.list()));
    }
    progress =
        new Progress(
            own.longInteger("rows"),
            own.number("weight"),
            own.number("loss"),
            own.number("accuracy"));
    decision = model.decision();
    history = model.history();
    parts = Settings.Parts.of(plan.withStart(Start.warm(model)), parts.scaling());
    own.requireAllRead();
  }
}
