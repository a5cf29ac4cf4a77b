package io.halfspace.spline;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.spline.Boosting.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Chooses the terms of an {@link Expansion}, and the scale of each. A linear fit comes first. Then
 * boosting keeps taking the term that best explains what is left, for as long as one does better
 * than chance: first curves, then pairs too. Terms that it never takes are left out, so that linear
 * data keeps a linear model, and rows stay sparse.
 */
public final class TermSearch {
  /** A curve is a sum of coarse and fine hats, so that it is smooth where the rows allow. */
  private static final int[] CURVE_INTERVALS = {4, 16, 64};

  /** Every pair is tried on the coarse grids, and one that helps on the fine grid too. */
  private static final int[] COARSE_PAIR_INTERVALS = {3, 8};

  private static final int FINE_PAIR_INTERVALS = 20;

  /** By how many deviations a new term must beat chance; a step is the best of many splits. */
  private static final double DEVIATIONS = 1;

  private static final double STEP_DEVIATIONS = 5;

  /** Curves, and pairs, are taken only if one beats chance this many times as far as luck would. */
  private static final double BEYOND_LUCK = 1.4;

  /** A smaller gain is not worth a step. One weight gains 1 by chance. */
  private static final double LEAST_GAIN = 0.3;

  /** A term is taken if it comes this near to the best that another might gain. */
  private static final double NEARLY_BEST = 0.7;

  private static final int ROUNDS = 2;
  private static final int CURVE_STEPS_PER_ROUND = 75;
  private static final int PAIR_STEPS_PER_ROUND = 150;

  /** A row is spread over four cells of a pair, each with less of it than a curve's hat has. */
  private static final double PAIR_SCALE = 2;

  /** The least that a column or a named pair counts as, beside the strongest column. */
  private static final double LEAST_STRENGTH = 0.01;

  /**
   * Limits of cost: pairs × rows × scores in one search, pairs in all, and the weights of a term.
   */
  private static final double MOST_PAIR_WORK = 1 << 27;

  private static final int MOST_PAIRED_COLUMNS = 200;
  private static final int MOST_WEIGHTS = 1 << 17;

  /** A term, and what boosting has made of it so far. */
  private static final class Candidate {
    final Term term;
    final double deviations;

    /** Null until it is taken. */
    double[] weights;

    double freedom;

    /** By how many deviations it beats chance; once it is taken, the most that it did. */
    double evidence;

    /** Its gain beyond doubt when it was last tried. */
    double surplus;

    /** The same, marked down for its number of weights. */
    double promise;

    Candidate(Term term) {
      this.term = term;
      deviations = term.first().isStep() && !term.isPair() ? STEP_DEVIATIONS : DEVIATIONS;
    }

    Trial tryOn(Boosting model) {
      Trial trial = model.trial(term);
      surplus = trial.gain() - (weights == null ? deviations * trial.noise() : 0);
      double deviationsNow = trial.noise() > 0 ? trial.gain() / trial.noise() : 0;
      evidence = weights == null ? deviationsNow : Math.max(evidence, deviationsNow);
      // A fine grid can do all that a coarse one can, but leaves a jagged curve.
      promise = surplus / Math.sqrt(1 + trial.freedom() / model.outputs());
      return trial;
    }
  }

  private final Sample sample;
  private final LinearPilot pilot;
  private final Boosting model;
  private final Map<Term, Candidate> candidates = new LinkedHashMap<>();

  /** For each axis the first step that was taken, or null. */
  private final Basis[] steps;

  private TermSearch(Sample sample) {
    this.sample = sample;
    pilot = new LinearPilot(sample);
    model = new Boosting(sample, pilot.scores());
    steps = new Basis[sample.axes.length];
  }

  /**
   * Searches the sample.
   *
   * @param namedPairs pairs of axes that get terms whatever the sample says
   * @param findPairs whether to look for other pairs
   */
  public static Expansion run(Sample sample, List<int[]> namedPairs, boolean findPairs) {
    TermSearch search = new TermSearch(sample);
    search.findCurves();
    namedPairs.forEach(pair -> search.offerPair(pair[0], pair[1]));
    if (findPairs) {
      search.offerAllPairs();
    }
    for (int round = 0; round < ROUNDS && (findPairs || !namedPairs.isEmpty()); round++) {
      search.offerCurves(); // a pair may bring out a curve that was hidden
      search.boost(PAIR_STEPS_PER_ROUND);
    }
    return Expansion.of(sample.axes, search.scales(namedPairs));
  }

  private void findCurves() {
    for (int round = 0; round < ROUNDS && (round == 0 || !candidates.isEmpty()); round++) {
      offerCurves();
      for (Axis axis : sample.axes) {
        // Hats blur a threshold, such as the limit in a rule.
        if (axis.isNumber() && axis.last > CURVE_INTERVALS[0]) {
          offer(Term.of(Basis.stepAfter(axis, model.bestSplit(axis))));
        }
      }
      boost(CURVE_STEPS_PER_ROUND);
    }
  }

  private void offerCurves() {
    for (Axis axis : sample.axes) {
      for (int intervals : CURVE_INTERVALS) {
        offer(Term.of(Basis.over(axis, intervals)));
      }
    }
  }

  /** Of too many columns, pairs those that matter most on their own. */
  private void offerAllPairs() {
    double[] strengths = pilot.strengths();
    for (Candidate each : taken()) {
      strengths[each.term.firstAxis()] += meanSquare(each);
    }
    double affordable = Math.sqrt(2 * MOST_PAIR_WORK / sample.size() / model.outputs());
    int[] columns =
        IntStream.range(0, strengths.length)
            .boxed()
            .sorted(Comparator.comparingDouble(j -> -strengths[j]))
            .limit(Math.min(MOST_PAIRED_COLUMNS, (int) affordable))
            .mapToInt(j -> j)
            .toArray();
    for (int a = 0; a < columns.length; a++) {
      for (int b = 0; b < a; b++) {
        offerPair(columns[a], columns[b]);
      }
    }
  }

  private void offerPair(int a, int b) {
    for (int intervals : COARSE_PAIR_INTERVALS) {
      offer(pair(a, b, intervals));
    }
  }

  private Term pair(int a, int b, int intervals) {
    return new Term(
        Basis.over(sample.axes[Math.min(a, b)], intervals),
        Basis.over(sample.axes[Math.max(a, b)], intervals));
  }

  /** Returns the new candidate, or null if the term is known, too large or of a constant column. */
  private Candidate offer(Term term) {
    boolean varies = term.first().size() > 1 && (!term.isPair() || term.second().size() > 1);
    if (!varies
        || term.first().isLine()
        || term.size() * model.outputs() > MOST_WEIGHTS
        || candidates.containsKey(term)) {
      return null;
    }
    Candidate candidate = new Candidate(term);
    candidates.put(term, candidate);
    return candidate;
  }

  /** Gains mostly fall as the model grows, so only the most promising term is tried again. */
  private void boost(int mostSteps) {
    List<Candidate> all = List.copyOf(candidates.values());
    sample.team.run(all.size(), (k, worker) -> all.get(k).tryOn(model));
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(Comparator.comparingDouble(each -> -each.promise));
    dropIfOnlyLuck(false);
    dropIfOnlyLuck(true);
    candidates.values().stream().filter(each -> each.surplus > LEAST_GAIN).forEach(queue::add);
    for (int taken = 0; taken < mostSteps && !queue.isEmpty(); ) {
      Team.stopIfInterrupted();
      Candidate best = queue.remove();
      Trial trial = best.tryOn(model);
      if (best.surplus > LEAST_GAIN) {
        if (queue.isEmpty() || best.promise >= NEARLY_BEST * queue.element().promise) {
          take(best, trial).forEach(queue::add);
          taken++;
        }
        queue.add(best);
      }
    }
  }

  /** Many weak terms help where some are surely real, and are clutter where none is. */
  private void dropIfOnlyLuck(boolean pairs) {
    List<Candidate> kind =
        candidates.values().stream().filter(each -> each.term.isPair() == pairs).toList();
    double bar = BEYOND_LUCK * luck(kind.size()) - DEVIATIONS;
    if (kind.stream()
        .noneMatch(each -> each.weights != null || each.evidence > bar + each.deviations)) {
      kind.forEach(each -> candidates.remove(each.term));
    }
  }

  /** By about how many deviations the best of some terms beats chance if none has a signal. */
  private static double luck(double terms) {
    return Math.sqrt(2 * Math.log(1 + terms));
  }

  /** Takes a step, and returns the finer terms that it makes worth trying. */
  private List<Candidate> take(Candidate candidate, Trial trial) {
    Term term = candidate.term;
    if (candidate.weights == null) {
      candidate.weights = new double[trial.step().length];
    }
    model.step(term, trial.step(), candidate.weights);
    candidate.freedom = trial.freedom();
    candidate.promise /= 2; // about what a damped step leaves
    int a = term.firstAxis();
    int b = term.secondAxis();
    List<Candidate> finer = new ArrayList<>();
    if (term.isPair()) {
      Term coarse = pair(a, b, COARSE_PAIR_INTERVALS[0]);
      Term stepped =
          new Term(
              steps[a] == null ? coarse.first() : steps[a],
              steps[b] == null ? coarse.second() : steps[b]);
      for (Term next : List.of(pair(a, b, FINE_PAIR_INTERVALS), stepped)) {
        Candidate offered = offer(next);
        if (offered != null) {
          offered.promise = candidate.promise;
          finer.add(offered);
        }
      }
    } else if (steps[a] == null && term.first().isStep()) {
      steps[a] = term.first();
    }
    return finer;
  }

  private List<Candidate> taken() {
    return candidates.values().stream().filter(each -> each.weights != null).toList();
  }

  private static double meanSquare(Candidate candidate) {
    return Vectors.dot(candidate.weights, candidate.weights) / candidate.freedom;
  }

  /**
   * A scale goes as the root of the size of a term's weights. That makes the L2 penalty act as a
   * group lasso: it spares the terms that matter, and holds the others down.
   */
  private Map<Term, Double> scales(List<int[]> namedPairs) {
    Map<Term, Double> scales = new LinkedHashMap<>();
    double[] strengths = pilot.strengths();
    double strongest = Math.max(Double.MIN_NORMAL, strengths[Vectors.argMax(strengths)]);
    for (Axis axis : sample.axes) {
      scales.put(
          Term.of(Basis.plain(axis)),
          Math.pow(strengths[axis.index] / strongest + LEAST_STRENGTH, 0.25));
    }
    double columns = sample.axes.length;
    for (Candidate each : taken()) {
      double luck = luck(each.term.isPair() ? columns * (columns - 1) / 2 : columns);
      double belief = 1 / (1 + Math.pow(luck / each.evidence, 2));
      double scale =
          belief * Math.pow(meanSquare(each), 0.25) * (each.term.isPair() ? PAIR_SCALE : 1);
      if (scale > 0 && Double.isFinite(scale)) {
        scales.merge(each.term, scale, Math::hypot);
      }
    }
    for (int[] named : namedPairs) {
      scales.putIfAbsent(
          pair(named[0], named[1], COARSE_PAIR_INTERVALS[0]), Math.pow(LEAST_STRENGTH, 0.25));
    }
    return scales;
  }
}
