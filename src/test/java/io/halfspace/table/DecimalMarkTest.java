package io.halfspace.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.Dataset;
import io.halfspace.features.Features;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class DecimalMarkTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          $350.29|350.29
          $(1.25)|-1.25
          ($1,234.50)|-1234.5
          -$5|-5
          $-5|-5
          $ -|0
          - €|0
          5 €|5
          5-|-5
          −0.25|-0.25
          12.3%|0.123
          %12|0.12
          1'234’567|1234567
          12,34,567|1234567
          ￥１２|12
          +$1e3|1000
          -|NaN
          $|NaN
          $5%|NaN
          --5|NaN
          (-5)|NaN
          (5|NaN
          5+|NaN
          1,23|NaN
          1234,567|NaN
          0,123|NaN
          1,,234|NaN
          1.234,5|NaN
          $1e999|NaN
          12 kg|NaN
          """)
  void readsNumbersAsPeopleDressThem(String cell, Double value) {
    assertThat((Object) DecimalMark.POINT.parse(cell)).isEqualTo(value);
  }

  @Test
  void readsWhatTheJdkFormatsInManyCountries() {
    SplittableRandom random = new SplittableRandom(1);
    for (String tag :
        List.of("en-US", "en-GB", "de-DE", "fr-FR", "es-ES", "it-IT", "nl-NL", "en-IN")) {
      Locale locale = Locale.forLanguageTag(tag);
      DecimalMark mark = tag.startsWith("en") ? DecimalMark.POINT : DecimalMark.COMMA;
      for (int k = 0; k < 200; k++) {
        double value = (random.nextLong() >> random.nextInt(20, 63)) / 100.0;
        String cell = NumberFormat.getCurrencyInstance(locale).format(value);
        assertThat(mark.parse(cell)).as(cell).isEqualTo(value);
      }
    }
  }

  /** Backtracking over the digits would take hours for a cell of this length. */
  @Test
  void aMillionDigitsAndALetterAreACategory() {
    String code = "1".repeat(1_000_000) + "x";
    Dataset<String> data =
        Dataset.ofRecords(List.of(Map.of("c", code, "y", "a"), Map.of("c", "b", "y", "b")), "y");
    assertThat(Features.fit(data).names()).containsExactly("c=" + code, "c=b");
  }
}
