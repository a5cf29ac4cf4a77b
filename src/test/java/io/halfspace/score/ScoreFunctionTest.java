package io.halfspace.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.check.GradientCheck;
import io.halfspace.check.PlugInCheck;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("once")
class ScoreFunctionTest {
  static List<ScoreFunction> functions() {
    return List.of(ScoreFunction.linear(), ScoreFunction.linearWithoutBias());
  }

  // The four-pixel cat of the CS231n slides.
  @Test
  void linearOnWorkedNumbers() {
    Parameters p =
        Parameters.of(
            new double[][] {{0.2, -0.5, 0.1, 2}, {1.5, 1.3, 2.1, 0}, {0, 0.25, 0.2, -0.3}},
            new double[] {1.1, 3.2, -1.2});
    double[][] scores = new double[1][3];
    ScoreFunction.linear().forward(p, Batch.of(new double[][] {{56, 231, 24, 2}}), scores);
    assertThat(scores[0]).containsExactly(new double[] {-96.8, 437.9, 60.75}, within(1e-12));
  }

  @ParameterizedTest
  @MethodSource("functions")
  void backwardIsGTransposedTimesX(ScoreFunction function) {
    Parameters gradient = Parameters.zeros(2, 2);
    function.backward(
        Parameters.zeros(2, 2),
        Batch.of(new double[][] {{1, 2}, {3, 4}}),
        new double[][] {{1, -1}, {10, 0}},
        gradient);
    assertThat(gradient.weights()).isDeepEqualTo(new double[][] {{31, 42}, {-1, -2}});
    assertThat(gradient.bias())
        .containsExactly(function.hasBias() ? new double[] {11, -1} : new double[2]);
  }

  @ParameterizedTest
  @MethodSource("functions")
  void keepsTheContract(ScoreFunction function) {
    PlugInCheck.verify(function);
  }

  @ParameterizedTest
  @MethodSource("functions")
  void everyLossAndPenaltyPassTheGradientCheckOnRealData(ScoreFunction function) {
    for (Dataset<?> data : List.of(Samples.iris(), Samples.digits().range(0, 30))) {
      for (Loss loss :
          List.of(
              Loss.hinge(), Loss.squaredHinge(), Loss.oneVsRestSquaredHinge(), Loss.softmax())) {
        GradientCheck.of(function, loss, Regularizer.l1(0.01).plus(Regularizer.l2(0.1)), data)
            .withSamples(20)
            .run()
            .assertPassed();
      }
    }
  }

  @Test
  void parametersAreCopiedAndStepped() {
    Parameters p = Parameters.of(new double[][] {{1, 2}}, new double[] {3});
    Parameters stepped = p.copy();
    stepped.add(-0.5, p);
    assertThat(stepped.weights()[0]).containsExactly(0.5, 1);
    assertThat(stepped.bias()).containsExactly(1.5);
    assertThat(p.weights()[0]).containsExactly(1, 2);
  }

  @Test
  void aModelThatCannotFitIsRefusedBeforeItIsAllocated() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Parameters.zeros(65_536, 65_536))
        .withMessageContainingAll("65536 classes", "65536 features", "too large");
  }
}
