package io.halfspace.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class DecimalsTest {
  @Test
  void equalsTheJdkOnRandomNumerals() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 20_000; trial++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(1, 25), 0, 10).forEach(text::append);
      text.insert(random.nextInt(text.length() + 1), random.nextBoolean() ? "." : "");
      text.insert(0, random.nextBoolean() ? "-" : "");
      text.append(random.nextBoolean() ? "e" + random.nextInt(-100, 100) : "");
      if (Double.compare(Decimals.parse(text.toString()), Double.parseDouble(text.toString()))
          != 0) {
        throw new AssertionError("Differs from Double.parseDouble on " + text);
      }
    }
  }

  @Test
  void roundsTiesAndExtremesAsTheJdkDoes() {
    for (String text :
        List.of(
            "9007199254740993",
            "9007199254740993.0000000000000001",
            "9007199254740995",
            "1e23",
            "4.9e-324",
            "1e-400",
            "1.7976931348623157E308",
            "1e999999999999999999999",
            "0e500",
            "-0",
            "+.5",
            "5.")) {
      assertThat(Decimals.parse(text)).as(text).isEqualTo(Double.valueOf(text));
    }
  }

  @Test
  void refusesWhatDataFilesDoNotMean() {
    for (String text :
        List.of(
            "",
            "-",
            ".",
            "1f",
            "1d",
            "0x1p3",
            "NaN",
            "Infinity",
            "1e",
            "1e+",
            "e5",
            "1.2.3",
            " 1")) {
      assertThat(Decimals.parse(text)).as(text).isNaN();
    }
  }
}
