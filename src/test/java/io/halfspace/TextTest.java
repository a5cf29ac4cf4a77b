package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Classifiers of text, with no settings. */
@Tag("once")
class TextTest {
  private static final List<String> SHOPS =
      List.of("FRESHMART", "PETROLEX", "BOOK NOOK", "CAFE ROMA");

  private final Random random = new Random(1);

  private String word() {
    return random
        .ints(3 + random.nextInt(5), 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private <T> T anyOf(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private String sentence(List<String> words, int length, String space) {
    return Stream.generate(() -> anyOf(words)).limit(length).collect(Collectors.joining(space));
  }

  private static double accuracy(Dataset<String> data) {
    Split<String> split = data.holdOut(0.25, 1);
    return Trainer.softmax().fit(split.train()).evaluate(split.test()).accuracy();
  }

  @Test
  void linesOfABankStatementAreReadAsText() {
    List<Map<String, String>> lines =
        Stream.generate(() -> anyOf(SHOPS))
            .limit(600)
            .map(shop ->
                Map.of("line", "CARD " + shop + " " + random.nextInt(100_000), "shop", shop))
            .toList();
    assertThat(accuracy(Dataset.ofRecords(lines, "shop"))).isEqualTo(1);
  }

  @Test
  void turkishAndGermanWordsMatchInCapitals() {
    List<String> words = List.of("iyi", "İzmir", "straße", "other");
    Classifier<String> model = Trainer.softmax().fit(Dataset.ofTexts(words, words));
    assertThat(Stream.of("İYİ", "İZMİR", "STRASSE").map(model::scores))
        .containsExactly(model.scores("iyi"), model.scores("İzmir"), model.scores("straße"));
    assertThat(model.predict("STRASSE")).isEqualTo("straße");
  }

  @Test
  void symbolsTellLanguagesApartAndAMisspellingStillCounts() {
    List<String> languages = List.of("c++", "c#", "python", "c++", "c#", "python");
    List<String> jobs =
        IntStream.range(0, 6)
            .mapToObj(i -> (i < 3 ? "senior " : "we need ") + languages.get(i))
            .toList();
    Classifier<String> model = Trainer.softmax().fit(Dataset.ofTexts(jobs, languages));
    assertThat(Stream.of("C++ job", "C# job", "pythn job").map(model::predict))
        .containsExactly("c++", "c#", "python");
    assertThat(model.scores("py\u00ADthon")).isEqualTo(model.scores("python"));
  }

  /** Good and bad are written with the same letters, so only their order tells. */
  @Test
  void wordsAreFoundInAScriptWithoutSpaces() {
    List<String> filler = List.of("ร้าน", "อาหาร", "วันนี้", "มาก", "ครับ", "ที่", "ไป", "กิน");
    List<String> labels = Stream.generate(() -> anyOf(List.of("ชอบ", "บอช"))).limit(200).toList();
    List<String> texts =
        labels.stream()
            .map(word -> sentence(filler, 3, "") + word + sentence(filler, 3, ""))
            .toList();
    assertThat(accuracy(Dataset.ofTexts(texts, labels))).isEqualTo(1);
  }

  @Test
  void namesBesideNumbersDoNoHarm() {
    List<String> names = Stream.generate(this::word).limit(300).toList();
    List<Map<String, Object>> rows = new ArrayList<>();
    List<Map<String, Object>> named = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      double x = random.nextGaussian();
      String label = x + random.nextGaussian() > 0 ? "yes" : "no";
      rows.add(Map.of("x", x, "y", label));
      named.add(Map.of("x", x, "y", label, "name", sentence(names, 2, " ")));
    }
    Dataset<String> plain = Dataset.ofRecords(rows, "y");
    Dataset<String> withNames = Dataset.ofRecords(named, "y", new Column("name", Column.Kind.TEXT));
    assertThat(logLoss(withNames)).isCloseTo(logLoss(plain), within(0.01));
  }

  private static double logLoss(Dataset<String> data) {
    Split<String> split = data.holdOut(0.5, 1);
    return Trainer.softmax().fit(split.train()).evaluate(split.test()).logLoss();
  }

  /**
   * The weighting looks at the labels, so λ would come out too weak if it saw the held-out rows.
   */
  @Test
  void textThatSaysNothingGivesEvenOdds() {
    List<String> words = Stream.generate(this::word).limit(500).toList();
    List<String> texts = Stream.generate(() -> sentence(words, 8, " ")).limit(1200).toList();
    List<String> labels = Stream.generate(() -> anyOf(List.of("a", "b"))).limit(1200).toList();
    assertThat(logLoss(Dataset.ofTexts(texts, labels))).isCloseTo(Math.log(2), within(0.01));
  }

  @Test
  void aWordAndANumberBothCount() {
    List<String> words = Stream.generate(this::word).limit(200).toList();
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 800; i++) {
      double amount = 1000 * random.nextGaussian();
      boolean urgent = random.nextBoolean();
      String note = sentence(words, 6, " ") + (urgent ? " urgent" : " later");
      rows.add(
          Map.of(
              "amount",
              amount,
              "note",
              note,
              "y",
              amount + (urgent ? 1000 : -1000) > 0 ? "call" : "wait"));
    }
    // Either column alone gives 84%, and scikit-learn 94% on such rows at its best C.
    assertThat(accuracy(Dataset.ofRecords(rows, "y"))).isGreaterThan(0.92);
  }

  @Test
  void explainsInWordsForAnyLabel() {
    List<String> filler = List.of("please", "today", "my", "the", "hello", "thanks");
    List<String> labels =
        Stream.generate(() -> anyOf(List.of("refund", "card", "address"))).limit(150).toList();
    Classifier<String> model =
        Trainer.softmax()
            .fit(
                Dataset.ofTexts(
                    labels.stream()
                        .map(word -> sentence(filler, 2, " ") + " " + word + " " + anyOf(filler))
                        .toList(),
                    labels));

    List<Contribution> why = model.explain("Hello, my REFUND please");
    assertThat(why).hasSizeLessThan(10);
    assertThat(why.get(0).feature()).isEqualTo("text:refund");
    assertThat(why.get(0).effect()).isPositive();
    Contribution whyNot = model.explain("Hello, my REFUND please", "card").get(0);
    assertThat(whyNot.feature()).isEqualTo("text:refund");
    assertThat(whyNot.effect()).isNegative();
  }
}
