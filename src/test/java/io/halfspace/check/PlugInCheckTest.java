package io.halfspace.check;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Planted faults. That the built-in plug-ins pass is tested beside each of them. */
@Tag("once")
class PlugInCheckTest {
  private static final ScoreFunction LINEAR = ScoreFunction.linear();
  private static final Regularizer L2 = Regularizer.l2(1);

  private static final Loss NAIVE_SOFTMAX =
      (scores, label, gradient) -> {
        double sum = Arrays.stream(scores).map(Math::exp).sum();
        Arrays.setAll(gradient, j -> Math.exp(scores[j]) / sum - (j == label ? 1 : 0));
        return Math.log(sum) - scores[label];
      };

  private static void fails(ThrowingCallable check, String... words) {
    assertThatThrownBy(check)
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessageContainingAll(words);
  }

  /** As the course writes it: shift the scores, then take −log p. */
  private static Loss shiftedSoftmax(boolean logOfP) {
    return (scores, label, gradient) -> {
      double largest = Arrays.stream(scores).max().orElseThrow();
      double sum = Arrays.stream(scores).map(score -> Math.exp(score - largest)).sum();
      Arrays.setAll(gradient, j -> Math.exp(scores[j] - largest) / sum);
      double p = gradient[label];
      gradient[label] -= 1;
      return logOfP ? -Math.log(p) : Math.log(sum) - (scores[label] - largest);
    };
  }

  @Test
  void aSoftmaxThatIsNearlyRightIsToldWhatIsLeftToDo() {
    fails(() -> PlugInCheck.verify(NAIVE_SOFTMAX), "subtract the largest score");
    assertThatThrownBy(() -> PlugInCheck.verify(shiftedSoftmax(true)))
        .hasMessageContainingAll("do not take -log p", "log(sum of exp(s[j] - m)) - (s[y] - m)")
        .hasMessageNotContaining("subtract the largest");
    PlugInCheck.verify(shiftedSoftmax(false));
  }

  @Test
  void findsFaultsInALoss() {
    fails(
        () -> PlugInCheck.verify(Broken.scaledGradient(Loss.softmax(), -1)),
        "does not match its value",
        "wrong sign",
        "label = 0");
    fails(() -> PlugInCheck.verify(NAIVE_SOFTMAX), "not finite", "scores = [1000.0, 0.0]");
    fails(() -> PlugInCheck.verify((s, y, g) -> s[0] = 0), "changes the scores");
    fails(
        () -> PlugInCheck.verify((s, y, g) -> s[2]),
        "throws java.lang.ArrayIndexOutOfBoundsException");
    AtomicInteger calls = new AtomicInteger();
    fails(() -> PlugInCheck.verify((s, y, g) -> calls.incrementAndGet()), "Keep no state");
  }

  @Test
  void findsScratchSpaceSharedBetweenThreads() {
    double[] scratch = new double[3];
    Loss shared =
        (scores, label, gradient) -> {
          System.arraycopy(scores, 0, scratch, 0, 3);
          if (Thread.currentThread().getName().startsWith("pool")) {
            Thread.yield(); // makes the race certain on one core too
          }
          return Loss.softmax().evaluate(scratch, label, gradient);
        };
    fails(() -> PlugInCheck.verify(shared, 3), "not safe across threads");
    PlugInCheck.verify(
        (scores, label, gradient) -> {
          synchronized (scratch) {
            return shared.evaluate(scores, label, gradient);
          }
        },
        3);
  }

  @Test
  void findsFaultsInARegularizer() {
    fails(
        () -> PlugInCheck.verify(Broken.regularizer(L2::value, Regularizer.l2(0.5)::addGradient)),
        "0.5000 times");
    fails(
        () ->
            PlugInCheck.verify(
                Broken.regularizer(L2::value, (w, g) -> Arrays.setAll(g, j -> 2 * w[j]))),
        "overwrites the gradient");
    fails(
        () -> PlugInCheck.verify(Broken.regularizer(w -> w[0] *= 2, L2::addGradient)),
        "changes the weights");
    Regularizer norm =
        Broken.regularizer(
            w -> Math.sqrt(L2.value(w)),
            (w, g) -> Vectors.addScaled(1 / Math.sqrt(L2.value(w)), w, g));
    fails(() -> PlugInCheck.verify(norm), "not finite", "w = [0.0]");
    fails(
        () ->
            PlugInCheck.verify(
                new Regularizer() {
                  @Override
                  public double value(double[] w) {
                    return L2.value(w);
                  }

                  @Override
                  public void addGradient(double[] w, double[] gradient) {
                    L2.addGradient(w, gradient);
                  }

                  @Override
                  public Parts parts() {
                    return new Parts(1, this);
                  }
                }),
        "parts()");
  }

  @Test
  void findsFaultsInAScoreFunction() {
    Broken.Backward noBias = ScoreFunction.linearWithoutBias()::backward;
    fails(
        () -> PlugInCheck.verify(Broken.score(LINEAR::forward, noBias)), "only the bias is wrong");
    fails(
        () -> PlugInCheck.verify(new Broken.Score(LINEAR::forward, LINEAR::backward, true, false)),
        "hasBias()");
    fails(
        () -> PlugInCheck.verify(Broken.score((p, x, s) -> s[0][0] += 1, LINEAR::backward)),
        "overwrite them");
    fails(
        () ->
            PlugInCheck.verify(
                Broken.score(
                    LINEAR::forward,
                    (p, x, d, g) -> {
                      g.set(g.zerosLike());
                      LINEAR.backward(p, x, d, g);
                    })),
        "overwrites the gradient");
    fails(
        () -> PlugInCheck.verify(Broken.score(LINEAR::forward, (p, x, d, g) -> d[0][0] = 0)),
        "changes dScores");
    fails(
        () -> PlugInCheck.verify(Broken.score((p, x, s) -> p.bias()[0]++, noBias)),
        "changes the parameters");
    fails(
        () ->
            PlugInCheck.verify(
                new Broken.Score((p, x, s) -> x.multiply(p.weights(), s), noBias, true, true)),
        "isLinear()");
  }

  @Test
  void showsTheSmallestInputOnWhichTwoLossesDiffer() {
    fails(
        () -> PlugInCheck.compare(Loss.hinge(2), Loss.hinge()),
        "scores = [0.0, 0.0], label = 0",
        "Expected: value = 1.0",
        "Actual:   value = 2.0");
    Loss dividesByWrongClasses =
        (scores, label, gradient) ->
            Broken.scaledGradient(Loss.hinge(), 1.0 / (scores.length - 1))
                .evaluate(scores, label, gradient);
    fails(
        () -> PlugInCheck.compare(dividesByWrongClasses, Loss.hinge()),
        "scores = [0.0, 0.0, 0.0], label = 0");
    fails(() -> PlugInCheck.compare(NAIVE_SOFTMAX, Loss.softmax()), "scores = [1000.0, 0.0]");
    PlugInCheck.compare(Loss.softmax(), NAIVE_SOFTMAX);
  }

  @Test
  void acceptsEitherSlopeAtAKink() {
    Loss orEqual =
        (scores, label, gradient) -> {
          double loss = 0;
          for (int j = 0; j < scores.length; j++) {
            if (j != label && scores[j] + 1 >= scores[label]) {
              loss += scores[j] + 1 - scores[label];
              gradient[j]++;
              gradient[label]--;
            }
          }
          return loss;
        };
    assertThatCode(() -> PlugInCheck.compare(orEqual, Loss.hinge())).doesNotThrowAnyException();
  }

  @Test
  void comparesRegularizersAndScoreFunctions() {
    fails(() -> PlugInCheck.compare(Regularizer.l2(0.5e-8), Regularizer.l2(1e-8)), "w = [1.0]");
    fails(
        () ->
            PlugInCheck.compare(
                Broken.regularizer(w -> Math.min(9, L2.value(w)), L2::addGradient), L2),
        "Actual:   value = 9.0");
    PlugInCheck.compare(Regularizer.l2(0.25).plus(Regularizer.l2(0.75)), L2);
    fails(
        () ->
            PlugInCheck.compare(
                Broken.score((p, x, s) -> x.multiply(p.weights(), s), LINEAR::backward), LINEAR),
        "W = [[0.0], [0.0]]",
        "rows = [[0.0]]",
        "Actual:   scores = [0.0, 0.0]");
    PlugInCheck.compare(Broken.score(LINEAR::forward, LINEAR::backward), LINEAR);
  }

  @Test
  void aValueThatIsClippedOrRoundedDoesNotMatchItsGradient() {
    Loss clipped =
        (scores, label, gradient) ->
            Math.min(-Math.log(1e-30), Loss.softmax().evaluate(scores, label, gradient));
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> PlugInCheck.verify(clipped))
        .withMessageContaining("does not match")
        .withMessageNotContaining("float");
    Loss rounded =
        (scores, label, gradient) -> (float) Loss.softmax().evaluate(scores, label, gradient);
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> PlugInCheck.verify(rounded))
        .withMessageContaining("Use double");
  }
}
