package io.halfspace.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sums effects by the words and phrases of one folded text. */
final class Phrases {
  private final Tokens words = new Tokens();

  /** The text with single spaces, from which phrases are quoted as they were written. */
  private final Tokens characters = new Tokens();

  /** The word that each character belongs to, counting no spaces. */
  private final int[] wordOfCharacter;

  /** The place in {@link #characters} of the first character of each word. */
  private final int[] firstCharacter;

  /** By the first and last word of one occurrence. */
  private final Map<List<Integer>, Double> effects = new LinkedHashMap<>();

  Phrases(String folded) {
    words.read(folded, true);
    characters.read(folded, false);
    wordOfCharacter =
        IntStream.range(0, words.count)
            .flatMap(word -> IntStream.range(0, length(word)).map(unused -> word))
            .toArray();
    firstCharacter = new int[words.count];
    int[] wordAt = wordAt(characters);
    for (int at = wordAt.length - 1; at >= 0; at--) {
      if (wordAt[at] >= 0) {
        firstCharacter[wordAt[at]] = at;
      }
    }
  }

  private int length(int word) {
    return words.ends[word] - words.starts[word];
  }

  /** For each place in a line of the same text, its word; −1 for a space. */
  int[] wordAt(Tokens tokens) {
    int[] wordAt = new int[tokens.length];
    int next = 0;
    for (int at = 0; at < wordAt.length; at++) {
      wordAt[at] = tokens.line[at] == ' ' ? -1 : wordOfCharacter[next++];
    }
    return wordAt;
  }

  void add(int firstWord, int lastWord, double effect) {
    effects.merge(List.of(firstWord, lastWord), effect, Double::sum);
  }

  /** One sum for each distinct word or phrase. */
  List<TfIdf.Phrase> sums() {
    Map<String, TfIdf.Phrase> sums = new LinkedHashMap<>();
    effects.forEach((span, effect) -> {
      int from = firstCharacter[span.get(0)];
      int to = firstCharacter[span.get(1)] + length(span.get(1));
      String text = new String(characters.line, from, to - from);
      sums.merge(
          text,
          new TfIdf.Phrase(text, 1, effect),
          (sum, one) -> new TfIdf.Phrase(text, sum.count() + 1, sum.effect() + effect));
    });
    return List.copyOf(sums.values());
  }
}
