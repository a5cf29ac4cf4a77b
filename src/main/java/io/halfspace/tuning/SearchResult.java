package io.halfspace.tuning;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The trainers of a {@link Grid}, ranked, and the best one fitted on all rows. Print it for a
 * table.
 *
 * @param <L> the type of the labels
 */
public final class SearchResult<L> {
  private static final int PRINTED = 20;

  private final List<Candidate> ranking;
  private final List<Failure> failures;
  private final Classifier<L> classifier;

  /**
   * One trainer of the grid.
   *
   * @param choices its value of each setting that varied, by name
   * @param trainer the trainer with those values
   * @param scores how it did on the held-out rows
   */
  public record Candidate(Map<String, Object> choices, Trainer trainer, FoldScores scores) {}

  /**
   * A trainer of the grid that diverged in some fold, or that refused its settings.
   *
   * @param choices its value of each setting that varied, by name
   * @param cause what {@link Trainer#fit} threw
   */
  public record Failure(Map<String, Object> choices, RuntimeException cause) {
    @Override
    public String toString() {
      return choices.entrySet().stream()
              .map(choice -> choice.getKey() + " = " + Text.describe(choice.getValue()))
              .collect(Collectors.joining(", "))
          + " failed: "
          + cause.getMessage();
    }
  }

  SearchResult(List<Candidate> ranking, List<Failure> failures, Classifier<L> classifier) {
    this.ranking = List.copyOf(ranking);
    this.failures = List.copyOf(failures);
    this.classifier = classifier;
  }

  /** The best trainer. Its scores flatter it, since they chose it: test it on other rows. */
  public Candidate best() {
    return ranking.get(0);
  }

  /** The best mean first; a tie goes to the earlier one in the grid. */
  public List<Candidate> ranking() {
    return ranking;
  }

  /** The trainers that are not in the ranking. */
  public List<Failure> failures() {
    return failures;
  }

  /** The best trainer's model of all the rows. */
  public Classifier<L> classifier() {
    return classifier;
  }

  @Override
  public String toString() {
    TextTable table = new TextTable();
    table.add(line("Rank", best().choices.keySet(), best().scores.metric(), "deviation"));
    for (int rank = 0; rank < Math.min(PRINTED, ranking.size()); rank++) {
      FoldScores scores = ranking.get(rank).scores;
      table.add(
          line(
              rank + 1,
              ranking.get(rank).choices.values(),
              Text.format("%.4f", scores.mean()),
              scores.deviationText()));
    }
    StringJoiner text = new StringJoiner("\n").add(table.toString());
    failures.stream().limit(PRINTED).forEach(failure -> text.add(failure.toString()));
    if (ranking.size() > PRINTED || failures.size() > PRINTED) {
      text.add(Text.format("... %d ranked and %d failed in all", ranking.size(), failures.size()));
    }
    return best().scores.withWarnings(text.toString());
  }

  private static Object[] line(Object rank, Collection<?> choices, Object mean, Object deviation) {
    return Stream.of(List.of(rank), choices, List.of(mean, deviation))
        .flatMap(Collection::stream)
        .map(Text::describe)
        .toArray();
  }
}
