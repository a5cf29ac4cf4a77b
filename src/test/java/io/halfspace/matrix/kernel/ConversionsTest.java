package io.halfspace.matrix.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ConversionsTest {
  @Test
  void keepsTheDigitsOfAFloatAtAnySize() {
    SplittableRandom random = new SplittableRandom(0);
    for (int exponent = -1000; exponent <= 1000; exponent += 10) {
      double value = Math.scalb(random.nextGaussian(), exponent);
      double[] kept = {value};

      Conversions.keepDigitsOfFloat(kept);

      double significand = Math.scalb(kept[0], -exponent);
      assertThat((double) (float) significand).isEqualTo(significand);
      assertThat(kept[0] / value).isBetween(1 - 0x1p-23, 1.0);
    }
  }
}
