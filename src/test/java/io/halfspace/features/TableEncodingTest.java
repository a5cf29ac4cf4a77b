package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Classifier;
import io.halfspace.Contribution;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class TableEncodingTest {
  private static final FitContext CONTEXT = FitContext.of(0);

  private static Map<String, Object> record(Object... namesAndValues) {
    Map<String, Object> record = new LinkedHashMap<>();
    for (int k = 0; k < namesAndValues.length; k += 2) {
      record.put((String) namesAndValues[k], namesAndValues[k + 1]);
    }
    return record;
  }

  private static Dataset<String> people() {
    return Dataset.ofRecords(
        List.of(
            record("age", 20, "sex", "male", "y", "a"),
            record("age", 50.0, "sex", "female", "y", "b"),
            record("age", null, "sex", "male", "y", "a"),
            record("age", 20L, "sex", null, "y", "b")),
        "y");
  }

  private static Features fit(Dataset<?> data) {
    return Features.fit(data);
  }

  private static Dataset<String> table(
      int rows, IntFunction<Map<String, Object>> row, Column... declared) {
    return Dataset.of(
        Rows.ofRecords(IntStream.range(0, rows).mapToObj(row).toList(), declared),
        IntStream.range(0, rows).mapToObj(i -> i % 2 == 0 ? "even" : "odd").toList());
  }

  @Test
  void marksGapsAndFillsThemWithTheWeightedMean() {
    Features plain = fit(people());
    assertThat(plain.names())
        .containsExactly("age", "age is missing", "sex=female", "sex=male", "sex is missing");
    assertThat(plain.describeColumns())
        .containsExactly(
            "age: number, gaps become 30.0000 and are marked",
            "sex: categories [female, male], gaps are marked");
    assertThat(plain.apply(record("age", null, "sex", "NA")).row(0))
        .containsExactly(30, 1, 0, 0, 1);
    assertThat(plain.apply(people().rows(), CONTEXT).row(2)).containsExactly(30, 1, 0, 1, 0);
    assertThat(plain.groups()).extracting(FeatureGroup::scaled).containsExactly(false, true, true);

    Features weighted = fit(people().withRowWeights(new double[] {1, 4, 1, 1}));
    assertThat(weighted.apply(record("age", Double.NaN, "sex", null)).row(0))
        .containsExactly(40, 1, 0, 0, 1);
  }

  @Test
  void aGapThatTrainingNeverSawIsTheMeanOrTheCommonestValue() {
    Features features = fit(people().withRowWeights(new double[] {1, 4, 0, 0}));
    assertThat(features.names()).containsExactly("age", "sex=female", "sex=male");
    assertThat(features.apply(record("age", null, "sex", null)).row(0)).containsExactly(44, 1, 0);
  }

  @Test
  void aConstantColumnWithGapsStaysConstantButTicksCount() {
    Features pipeline =
        fit(table(777, i -> record("x", i == 5 ? null : 0.1, "tick", i % 2 == 0 ? "x" : "")));
    assertThat(pipeline.apply(record("x", null, "tick", null)).row(0)).containsExactly(0.1, 0, 1);
  }

  @Test
  void matchesColumnsByNameAndCategoriesByValue() {
    Features pipeline = fit(people());
    Map<String, Object> other = record("extra", "x", "SEX", " Female.", "Age", "41.5");
    assertThat(pipeline.apply(other).row(0)).containsExactly(41.5, 0, 1, 0, 0);
    assertThat(pipeline.apply(Rows.ofRecords(List.of(other)), CONTEXT).row(0))
        .containsExactly(41.5, 0, 1, 0, 0);
    assertThatThrownBy(() -> pipeline.apply(Map.of("age", 1)))
        .hasMessageContaining("needs the columns [sex]");
    for (Object age : List.of("old", "1,234", Double.POSITIVE_INFINITY)) {
      assertThatThrownBy(() -> pipeline.apply(record("age", age, "sex", null)))
          .hasMessageContaining("\"age\" held numbers");
    }
    assertThatThrownBy(() -> pipeline.apply(new double[] {1, 2}))
        .hasMessageContaining("give it a Map");
  }

  @Test
  void keepsApartWhatTrainingKeptApart() {
    Features pipeline = fit(table(4, i -> record("g", i < 2 ? "Male" : "male", "G", i)));
    assertThat(pipeline.apply(record("g", "Male", "G", 7)).row(0)).containsExactly(1, 0, 7);
    assertThat(pipeline.apply(record("g", "male", "G", 7)).row(0)).containsExactly(0, 1, 7);
    assertThatThrownBy(() -> pipeline.apply(record("G", 7))).hasMessageContaining("[g]");
  }

  @Test
  void aCodeMatchesAlsoWhenItIsReadAsANumber() {
    Features pipeline =
        fit(
            table(
                4,
                i -> record("zip", i < 2 ? "01234" : "2.50"),
                new Column("zip", Column.Kind.CATEGORY)));
    Rows numbers = Rows.ofRecords(List.of(record("zip", 1234), record("zip", 2.5)));
    assertThat(pipeline.names()).containsExactly("zip=2.50", "zip=01234");
    assertThat(pipeline.apply(numbers, CONTEXT).row(0)).containsExactly(0, 1);
    assertThat(pipeline.apply(numbers, CONTEXT).row(1)).containsExactly(1, 0);
  }

  @Test
  void anUnseenCategoryHasNoEffectAndIsLoggedOnce() {
    List<String> messages = new ArrayList<>();
    Logger logger = Logger.getLogger("io.halfspace");
    logger.setFilter(logged -> !messages.add(logged.getMessage()));
    try {
      Dataset<String> shops = table(90, i -> record("shop", "s" + (i < 80 ? i / 2 : i)));
      Features withRareValues = fit(shops);
      withRareValues.apply(shops.rows(), CONTEXT);
      assertThat(messages).isEmpty();
      fit(shops.range(0, 40)).apply(shops.range(40, 90).rows(), CONTEXT);
      assertThat(messages).as("the rows of another fold").isEmpty();
      withRareValues.apply(
          table(5, i -> record("shop", i < 2 ? "s1" : "Jo Bloggs")).rows(), CONTEXT);
      assertThat(messages.remove(0))
          .contains("In 3 of the rows", "\"shop\"")
          .doesNotContain("Bloggs", "s1");
      Features pipeline = fit(people());
      for (int repeat = 0; repeat < 3; repeat++) {
        assertThat(pipeline.apply(record("age", 1, "sex", "other")).row(0))
            .containsExactly(1, 0, 0, 0, 0);
      }
    } finally {
      logger.setFilter(null);
    }
    assertThat(messages)
        .singleElement()
        .asString()
        .contains("\"sex\"")
        .doesNotContain("other", "male");
  }

  @Test
  void uniqueNamesAreLeftOutAndNeedNotBeGiven() {
    Features pipeline =
        fit(table(500, i -> record("name", "Person " + i, "x", i % 9, "z", -i % 7)));
    assertThat(pipeline.names()).containsExactly("x", "z");
    assertThat(pipeline.describeColumns().get(0)).startsWith("name: left out");
    assertThat(pipeline.apply(record("x", 3, "z", 4)).row(0)).containsExactly(3, 4);
  }

  @Test
  void refusesATableWithNothingUsable() {
    Dataset<String> useless = table(20, i -> record("name", "Person " + i, "one", 1, "none", null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Trainer.softmax().fit(useless))
        .withMessageContainingAll("anything to learn from", "name: left out", "withText");
  }

  @Test
  void sparseEncodingHasOneFeatureForEachRepeatedValue() {
    Dataset<String> data =
        table(700, i -> record("shop", "s" + (i < 600 ? i / 2 : i), "x", i % 50));
    Features pipeline = fit(data);
    assertThat(pipeline.width()).isEqualTo(301);
    double[] expected = new double[301];
    expected[pipeline.names().indexOf("shop=s21")] = 1;
    expected[300] = 43;
    assertThat(pipeline.apply(data.rows(), CONTEXT).row(43)).isEqualTo(expected);
  }

  @Test
  void freeTextBecomesWordsThatExplainAPrediction() {
    Dataset<String> mail =
        table(
            8,
            i -> record("m", i % 2 == 0 ? "WIN £5, win 免费!" : "See you at the café"),
            new Column("m", Column.Kind.TEXT));
    Classifier<String> filter = Trainer.softmax().fit(mail);
    assertThat(filter.featureNames())
        .contains("m:win", "m:£", "m:5", "m:免", "m:费", "m:see", "m:you", "m:at", "m:the", "m:café");
    assertThat(filter.predict(Map.of("m", "Ｗｉｎ £5 now 免费"))).isEqualTo("even");
    assertThat(filter.explain(Map.of("m", "Cafe\u0301 unheard-of")))
        .filteredOn(part -> part.value() > 0)
        .extracting(Contribution::feature)
        .contains("m:café")
        .isSubsetOf("m:café", "m:unheard", "m:-", "m:of");
  }

  @Test
  void aTableOfNumbersAndPlainRowsServeEachOther() {
    Dataset<String> table = table(6, i -> record("b", i % 2, "a", i));
    Dataset<String> plain =
        Dataset.of(
            IntStream.range(0, 6).mapToObj(i -> new double[] {i % 2, i}).toArray(double[][]::new),
            table.labels());
    Classifier<String> named = Trainer.softmax().fit(table);
    Classifier<String> unnamed = Trainer.softmax().fit(plain);
    assertThat(named.weights()).isDeepEqualTo(unnamed.weights());
    assertThat(named.scores(new double[] {1, 3})).isEqualTo(named.scores(Map.of("a", 3, "b", 1)));
    assertThat(named.scores(plain.rows())).isDeepEqualTo(unnamed.scores(table.rows()));
    assertThatThrownBy(() -> unnamed.predict(people().rows()))
        .hasMessageContaining("\"sex\" holds text");
  }

  @Test
  void recordsMustAgree() {
    assertThat(Rows.ofRecords(List.of(Map.of("b", 1, "c", true, "a", 3))).record(0).toString())
        .isEqualTo("{a=3.0, b=1.0, c=true}");
    assertThatThrownBy(() -> Rows.ofRecords(List.of(record("a", 1), record("b", 1))))
        .hasMessageContaining("Record 0, column \"b\"");
    assertThatThrownBy(() -> fit(table(9, i -> record("x", i == 4 ? "4o" : i))))
        .hasMessageContaining("Record 4, column \"x\": \"4o\" is not a number");
    List<Map<String, Object>> records =
        List.of(record("x", 1, "y", true), record("x", 2, "y", false));
    assertThat(Dataset.ofRecords(records, "y", Boolean.class).labels())
        .containsExactly(true, false);
    assertThatThrownBy(() -> Dataset.ofRecords(records, "y"))
        .hasMessageContaining("the Boolean true");
  }
}
