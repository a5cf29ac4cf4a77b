package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Contribution;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class NGramsTest {
  private static final NGrams WORDS =
      NGrams.defaults().withWeighting(NGrams.Weighting.TF_IDF).withoutCharacters().withWords(1, 1);

  private static Dataset<Integer> texts(List<String> texts) {
    return Dataset.ofTexts(texts, IntStream.range(0, texts.size()).mapToObj(i -> i % 2).toList());
  }

  private static Features fit(NGrams grams, String... texts) {
    return Features.fit(texts(List.of(texts)), grams);
  }

  private static List<String> randomTexts(int count, long seed) {
    List<String> pieces =
        List.of("a", "b", "ab", "cde", " ", " ", " \n\t", "7", "!", "'", "猫", "の", "😀", "é", "ก้");
    Random random = new Random(seed);
    return Stream.generate(() ->
            random
                .ints(random.nextInt(25), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining()))
        .limit(count)
        .toList();
  }

  private static Map<String, Double> nonZeros(Features features, String text) {
    double[] row = features.apply(text).row(0);
    return IntStream.range(0, row.length)
        .filter(j -> row[j] != 0)
        .boxed()
        .collect(Collectors.toMap(features.names()::get, j -> row[j]));
  }

  /** The counts of the words' n-grams, then the characters', by name, as formats.md words it. */
  private static List<Map<String, Integer>> gramsByTheBook(String text) {
    List<String> words = new ArrayList<>(List.of("<start>"));
    Pattern.compile("[\\p{L}\\p{M}\\p{N}&&[^猫の]]{1,32}|\\S")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .forEach(words::add);
    words.add("<end>");
    int[] line = (" " + text + " ").replaceAll("\\s+", " ").codePoints().toArray();
    List<Map<String, Integer>> grams = List.of(new HashMap<>(), new HashMap<>());
    for (int n = 1; n <= 4; n++) {
      for (int at = 0; n <= 2 && at + n <= words.size(); at++) {
        grams.get(0).merge("text:" + String.join(" ", words.subList(at, at + n)), 1, Integer::sum);
      }
      for (int at = 0; at + n <= line.length; at++) {
        grams.get(1).merge("text~\"" + new String(line, at, n) + '"', 1, Integer::sum);
      }
    }
    grams.get(0).keySet().removeAll(List.of("text:<start>", "text:<end>", "text:<start> <end>"));
    grams.get(1).remove("text~\" \"");
    return grams;
  }

  @Test
  void tfIdfFollowsItsDefinition() {
    List<String> training = randomTexts(60, 1);
    Map<String, Integer> textsWith = new HashMap<>();
    training.forEach(text ->
        gramsByTheBook(text)
            .forEach(
                kind -> kind.keySet().forEach(name -> textsWith.merge(name, 1, Integer::sum))));
    textsWith.entrySet().removeIf(term -> term.getKey().startsWith("text~") && term.getValue() < 2);
    Features features =
        Features.fit(texts(training), NGrams.defaults().withWeighting(NGrams.Weighting.TF_IDF));
    assertThat(features.names().stream().sorted())
        .isEqualTo(textsWith.keySet().stream().sorted().toList());

    for (String text : randomTexts(80, 1)) {
      Map<String, Double> expected = new HashMap<>();
      for (Map<String, Integer> counts : gramsByTheBook(text)) {
        Map<String, Double> raw = new HashMap<>();
        counts.forEach((name, count) ->
            raw.put(
                name,
                (1 + Math.log(count))
                    * (1 + Math.log(61.0 / (1 + textsWith.getOrDefault(name, 1))))));
        double length = Math.sqrt(raw.values().stream().mapToDouble(value -> value * value).sum());
        raw.forEach((name, value) -> expected.put(name, value / length));
      }
      expected.keySet().retainAll(textsWith.keySet());
      Map<String, Double> actual = nonZeros(features, text);
      assertThat(actual.keySet()).isEqualTo(expected.keySet());
      actual.forEach(
          (name, value) -> assertThat(value).isCloseTo(expected.get(name), within(1e-6)));
    }
  }

  @Test
  void contrastFollowsItsDefinition() {
    List<String> training = randomTexts(90, 6);
    Dataset<Integer> data =
        Dataset.ofTexts(training, IntStream.range(0, 90).mapToObj(i -> i * i % 5).toList());
    NGrams words = NGrams.defaults().withoutCharacters();
    Features contrasted = Features.fit(data, words);
    Features plain = Features.fit(data, words.withWeighting(NGrams.Weighting.TF_IDF));
    assertThat(List.of(words.usesLabels(), WORDS.usesLabels())).containsExactly(true, false);

    double[] sizes = new double[3];
    Map<String, double[]> counts = new HashMap<>();
    for (int i = 0; i < training.size(); i++) {
      int c = data.classIndices()[i];
      sizes[c] += training.get(i).length();
      gramsByTheBook(training.get(i))
          .get(0)
          .keySet()
          .forEach(name -> counts.computeIfAbsent(name, unused -> new double[3])[c]++);
    }
    for (String text : training) {
      Map<String, Double> expected = new HashMap<>(nonZeros(plain, text));
      expected.replaceAll((name, value) -> {
        double[] rates =
            IntStream.range(0, 3)
                .mapToDouble(c -> counts.get(name)[c] / sizes[c] + 0.25 * 3 / Vectors.sum(sizes))
                .sorted()
                .toArray();
        return value * Math.sqrt(0.5 + Math.log(rates[2] / rates[0]));
      });
      double length =
          Math.sqrt(expected.values().stream().mapToDouble(value -> value * value).sum());
      Map<String, Double> actual = nonZeros(contrasted, text);
      expected.forEach(
          (name, value) -> assertThat(actual.get(name)).isCloseTo(value / length, within(1e-6)));
    }
  }

  @Test
  void wordsAgreeWithScikitLearn() {
    // TfidfVectorizer(sublinear_tf=True).fit(training).transform(["red red red fox"])
    Map<String, Double> row =
        nonZeros(fit(WORDS, "red fox", "red hen", "old fox", "red old cat"), "red red red fox");
    assertThat(row).hasSize(2);
    assertThat(row.get("text:red")).isCloseTo(0.86180477, within(1e-7));
    assertThat(row.get("text:fox")).isCloseTo(0.50724012, within(1e-7));
  }

  @Test
  void letterCaseIsFoldedInTurkishAndGerman() {
    Features features = fit(WORDS, "iyi", "İzmir", "straße");
    assertThat(nonZeros(features, "İYİ")).containsOnlyKeys("text:iyi");
    assertThat(nonZeros(features, "İZMİR")).containsOnlyKeys("text:izmir");
    assertThat(nonZeros(features, "STRASSE")).containsOnlyKeys("text:strasse");
  }

  @Test
  void symbolsAreWordsAndASoftHyphenIsNothing() {
    assertThat(fit(WORDS, "c++ c# hy\u00ADphen £5 免费😀 ภาษาไทย").names())
        .containsExactlyInAnyOrder(
            "text:c",
            "text:+",
            "text:#",
            "text:hyphen",
            "text:£",
            "text:5",
            "text:免",
            "text:费",
            "text:😀",
            "text:ภาษาไทย");
    assertThat(fit(WORDS, "x".repeat(70)).names())
        .containsExactlyInAnyOrder("text:" + "x".repeat(32), "text:xxxxxx");
  }

  /** The checksum is the same on every JDK. If it changes, saved models have changed too. */
  @Test
  void everyCodePointIsReadAlikeOnEveryJdk() {
    List<String> texts = new ArrayList<>();
    for (int block = 0; block < 0x32400; block += 0x100) {
      texts.add(
          IntStream.range(block, block + 0x100)
              .mapToObj(c -> "x" + Character.toString(c))
              .collect(Collectors.joining(" ")));
    }
    Features features = Features.fit(texts(texts), WORDS.withMaxFeatures(1 << 20));
    assertThat(features.names().stream().mapToLong(String::hashCode).sum())
        .isEqualTo(-254011269397923L);
  }

  @Test
  void settingsChooseTheFeatures() {
    String[] training = {"a b a", "a b", "a c"};
    assertThat(fit(WORDS.withMinCount(2), training).names()).containsExactly("text:a", "text:b");
    assertThat(fit(WORDS.withMaxFeatures(1), training).names()).containsExactly("text:a");
    assertThat(fit(WORDS.withWords(3, 3).withMinCount(2), training).names())
        .containsExactly("text:<start> a b");
    assertThat(fit(NGrams.defaults().withoutWords().withCharacters(4, 4), training).names())
        .containsExactlyInAnyOrder("text~\" a b\"", "text~\"a b \"");
    assertThat(
            nonZeros(
                    fit(WORDS.withWeighting(NGrams.Weighting.PRESENCE), training),
                    "a a b c unknown")
                .values())
        .containsExactly(0.5, 0.5, 0.5);
    Map<String, Double> counted =
        nonZeros(fit(WORDS.withWeighting(NGrams.Weighting.TF), training), "a ".repeat(100) + "c");
    assertThat(counted.get("text:a") / counted.get("text:c"))
        .isCloseTo(1 + Math.log(100), within(1e-5));
  }

  @Test
  void oneColumnHasItsOwnSettingsAndTheOthersTheirDefaults() {
    Dataset<String> mail =
        Dataset.ofRecords(
            List.of(
                Map.of("body", "win now", "size", 3, "Subject", "big win", "y", "a"),
                Map.of("body", "see you", "size", 4, "Subject", "lunch", "y", "b")),
            "y",
            new Column("body", Column.Kind.TEXT));
    Features features = Features.fit(mail, WORDS.on("subject"));
    assertThat(features.groups())
        .extracting(FeatureGroup::name)
        .containsExactly("Subject", "body", "size");
    assertThat(features.groups().get(0)).isEqualTo(new FeatureGroup("Subject", 0, 3, true));
    assertThat(features.names()).contains("Subject:big", "body:win now", "size");
    assertThat(features.apply(Map.of("body", "", "size", 0.1, "subject", "")).row(0))
        .containsOnly(0, 0.1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> features.apply("win"))
        .withMessageContaining("give it a Map");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(mail, WORDS.on("size")))
        .withMessageContaining("no column \"size\" of text");
  }

  @Test
  void refusesSettingsThatGiveNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> WORDS.withWords(2, 1))
        .withMessageContaining("2 to 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> WORDS.withCharacters(0, 3))
        .withMessageContaining("0 to 3");
    assertThatIllegalArgumentException()
        .isThrownBy(WORDS::withoutWords)
        .withMessageContaining("keep one");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fit(WORDS.withMinCount(3), "a", "b"))
        .withMessageContaining("no n-grams");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(Samples.blobs(9, 2, 2, 1), WORDS))
        .withMessageContaining("Dataset.ofTexts");
  }

  @Test
  void aWeightCountsAsCopies() {
    List<String> training = List.of("red fox", "old hen", "not counted");
    Features weighted = Features.fit(texts(training).withRowWeights(new double[] {3, 1, 0}));
    Features copied = Features.fit(texts(training).subset(new int[] {0, 0, 0, 1}));
    assertThat(weighted.names()).isEqualTo(copied.names());
    assertThat(nonZeros(weighted, "red hen")).isEqualTo(nonZeros(copied, "red hen"));
  }

  @Test
  void neitherThreadsNorBatchesNorSavingChangeABit() {
    Dataset<Integer> data = texts(randomTexts(20_000, 2));
    Features alone =
        Features.fit(data, new FitContext(0, 1, (stage, done, total) -> {}), new Transform[0]);
    Features restored = Features.restore(Features.fit(data).state());
    assertThat(restored.names().equals(alone.names())).isTrue();
    Rows all = restored.apply(data.rows());
    for (int i = 0; i < data.size(); i += 997) {
      assertThat(all.row(i))
          .isEqualTo(alone.apply((String) data.rows().record(i).get("text")).row(0));
    }
  }

  @Test
  void aDamagedVocabularyIsRefused() {
    Features features = fit(WORDS, "a", "b");
    for (String terms : List.of("wa\n", "wa\nwa\n", "wa\nwb\nwc\n", "wa\n\n")) {
      State state = features.state().put("transforms.0.terms", terms.codePoints().toArray());
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Features.restore(state))
          .withMessageContaining("term");
    }
    State state = features.state().put("transforms.0.factors", new double[] {1, Double.NaN});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.restore(state))
        .withMessageContaining("factor");
  }

  @Test
  void thePartsOfAnExplanationAreFoundInTheTextAndSumToTheScore() {
    Features features = Features.fit(texts(randomTexts(60, 3)));
    double[] weights = new Random(4).doubles(features.width(), -1, 1).toArray();
    for (String text : randomTexts(40, 5)) {
      List<Contribution> parts =
          features.explain(text).byFeature(weights, new double[weights.length], Contribution::new);
      assertThat(parts.stream().mapToDouble(Contribution::effect).sum())
          .isCloseTo(Vectors.dot(weights, features.apply(text).row(0)), within(1e-9));
      assertThat(parts)
          .allMatch(part ->
              text.replaceAll("\\s+", " ").contains(part.feature().substring("text:".length())));
    }
  }

  @Test
  void charactersCountForTheWordsThatHoldThem() {
    Features features = fit(WORDS.withCharacters(4, 4).withoutWords(), "ab c", "ab c");
    double[] weights = new double[features.width()];
    weights[features.names().indexOf("text~\"ab c\"")] = 3 * Math.sqrt(3);
    List<Contribution> parts =
        features.explain("AB c").byFeature(weights, new double[weights.length], Contribution::new);
    assertThat(parts).extracting(Contribution::feature).containsExactly("text:ab", "text:c");
    assertThat(parts.get(0).effect()).isCloseTo(2, within(1e-6));
    assertThat(parts.get(1).effect()).isCloseTo(1, within(1e-6));
  }
}
