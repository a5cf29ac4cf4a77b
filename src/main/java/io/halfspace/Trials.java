package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.features.Transform;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.search.Dealer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Splits the training rows for the choice of λ: large data is sampled, and small data folded. */
final class Trials {
  private static final int FOLDS = 5;

  // The sample is a share of the rows, within bounds, and has at least so many for each class and
  // each dense feature; also for each weight, as far as this much work in a pass allows.
  private static final int SAMPLE_SHARE = 20;
  private static final int LEAST_SAMPLE = 2000;
  private static final int MOST_SAMPLE = 32_000;
  private static final int LEAST_PER_CLASS = 100;
  private static final int LEAST_PER_FEATURE = 4;
  private static final double SAMPLE_WORK = 1 << 25;

  // So many rows are held out, by more folds or a larger sample; the fewer, the more work each is.
  private static final int MOST_HELD_OUT = 800;
  private static final int LEAST_HELD_OUT = 150;
  private static final double HELD_OUT_WORK = 1 << 20;

  private final Problem whole;
  private final Dataset<?> data;
  private final int originals;

  private final int[] sample;

  /** Equal rows with one label are one case, which no fold may both fit and hold out. */
  private final int[] caseOfRow;

  // For each case: the sum of the user's own weights, and its fold, or −1 if it is never held out.
  private final double[] counts;
  private final int[] foldOfCase;

  private Trials(Problem whole, Dataset<?> data, int originals) {
    this.whole = whole;
    this.data = data;
    this.originals = originals;

    long seed = whole.plan().execution().seed();
    int classes = data.classes().size();
    int size = sampleSize(whole, originals);
    int[] all = whole.labels();
    sample =
        Dealer.sample(
            originals < all.length ? Arrays.copyOf(all, originals) : all, classes, size, seed);
    double[] rowCounts = data.subset(sample).rowWeights();
    double[] fingerprints = fingerprints();
    Map<Long, Integer> cases = new HashMap<>();
    caseOfRow = new int[sample.length];
    counts = new double[sample.length];
    int[] labels = new int[sample.length];
    int[] casesOfClass = new int[classes];
    for (int i = 0; i < sample.length; i++) {
      int label = whole.labels()[sample[i]];
      long key = Double.doubleToLongBits(fingerprints[i]) + label * 0x9E3779B97F4A7C15L;
      casesOfClass[label] += cases.putIfAbsent(key, cases.size()) == null ? 1 : 0;
      caseOfRow[i] = cases.get(key);
      labels[caseOfRow[i]] = label;
      counts[caseOfRow[i]] += rowCounts[i];
    }
    foldOfCase = Dealer.deal(Arrays.copyOf(labels, cases.size()), FOLDS, seed);
    for (int k = 0; k < foldOfCase.length; k++) {
      foldOfCase[k] = casesOfClass[labels[k]] > 1 ? foldOfCase[k] : -1;
    }
  }

  /**
   * The folds; none if no row can be held out.
   *
   * @param data the rows of {@code whole}
   * @param originals how many rows there are before their mirror images
   */
  static List<Trial> of(Problem whole, Dataset<?> data, int originals) {
    Trials rows = new Trials(whole, data, originals);
    // A fold that falls a little short is not worth another.
    double wanted = 0.9 * rowsToHoldOut(whole);
    List<Trial> trials = new ArrayList<>();
    for (int fold = 0, held = 0; fold < FOLDS && held < wanted; fold++) {
      Optional<Trial> trial = rows.fold(fold);
      if (trial.isPresent()) {
        trials.add(trial.get());
        held += trial.get().heldOut.labels().length;
      }
    }
    return trials;
  }

  /** A sample that is too small for its weights sees no faint signal, and wants too strong a λ. */
  private static int sampleSize(Problem whole, int rows) {
    int classes = whole.objective().classes();
    double features = whole.x().isSparse() ? 1 : whole.x().costPerRow();
    double weights = features * classes;
    double[] bounds = {
      LEAST_SAMPLE,
      FOLDS * rowsToHoldOut(whole),
      Math.min(MOST_SAMPLE, rows / SAMPLE_SHARE),
      LEAST_PER_CLASS * classes,
      LEAST_PER_FEATURE * features,
      Math.min(LEAST_PER_FEATURE * weights, SAMPLE_WORK / weights)
    };
    return (int) bounds[Vectors.argMax(bounds)];
  }

  private static int rowsToHoldOut(Problem whole) {
    double workPerRow = whole.x().costPerRow() * whole.objective().classes();
    return (int) Math.clamp(HELD_OUT_WORK / workPerRow, LEAST_HELD_OUT, MOST_HELD_OUT);
  }

  private Optional<Trial> fold(int fold) {
    int copies = data.size() / originals;
    Selection train = new Selection(copies * sample.length);
    Selection heldOut = new Selection(sample.length);
    for (int i = 0; i < sample.length; i++) {
      int row = sample[i];
      double share = heldOutShare(i, fold);
      heldOut.add(row, share);
      for (int copy = 0; copy < copies; copy++) {
        train.add(row + copy * originals, 1 - share);
      }
    }
    if (heldOut.size == 0) {
      return Optional.empty();
    }
    Plan plan = whole.plan();
    if (featuresUsedLabels()) { // such features must not have seen the held-out rows either
      Problem own =
          Problem.fit(
              plan.withoutListener(),
              train.dataset(data.rowWeights()),
              train.weights(whole.x().weights()));
      return Optional.of(
          new Trial(own, own.on(heldOut.dataset(whole.x().weights())), whole.weight()));
    }
    return Optional.of(new Trial(train.problem(), heldOut.problem(), whole.weight()));
  }

  private boolean featuresUsedLabels() {
    Plan plan = whole.plan();
    boolean leaks = whole.features().defaultsUsedLabels() && plan.warmStart().isEmpty();
    for (Transform transform : plan.inputs().transforms()) {
      leaks |= transform.usesLabels() && plan.warmStart().isEmpty();
    }
    return leaks;
  }

  /** Equal for equal rows. Features that have seen the labels may be equal where rows are not. */
  private double[] fingerprints() {
    if (!featuresUsedLabels()) {
      return whole.x().fingerprints(sample);
    }
    Rows rows = data.rows();
    boolean table = !rows.schema().columns().isEmpty();
    return Arrays.stream(sample)
        .mapToDouble(i ->
            table
                ? List.copyOf(rows.record(i).entrySet()).hashCode()
                : Arrays.hashCode(rows.row(i)))
        .toArray();
  }

  /** How much of a sampled row a fold holds out. */
  private double heldOutShare(int i, int fold) {
    double count = counts[caseOfRow[i]];
    if (count >= FOLDS && count == Math.rint(count)) {
      return 1.0 / FOLDS; // a case this common will be met again, so every fold gets some of it
    }
    return foldOfCase[caseOfRow[i]] == fold ? 1 : 0;
  }

  /** Some rows, each with a share of its weight. */
  private final class Selection {
    private final int[] rows;
    private final double[] shares;
    private int size;

    Selection(int capacity) {
      rows = new int[capacity];
      shares = new double[capacity];
    }

    void add(int row, double share) {
      if (share > 0) {
        rows[size] = row;
        shares[size++] = share;
      }
    }

    double[] weights(double[] ofAllRows) {
      double[] weights = new double[size];
      for (int i = 0; i < size; i++) {
        weights[i] = shares[i] * ofAllRows[rows[i]];
      }
      return weights;
    }

    Problem problem() {
      return whole.subset(Arrays.copyOf(rows, size), weights(whole.x().weights()));
    }

    Dataset<?> dataset(double[] weightsOfAllRows) {
      return data.subset(Arrays.copyOf(rows, size)).withRowWeights(weights(weightsOfAllRows));
    }
  }
}
