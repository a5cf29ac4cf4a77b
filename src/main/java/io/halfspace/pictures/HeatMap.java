package io.halfspace.pictures;

import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import io.halfspace.metrics.ConfusionMatrix;
import io.halfspace.metrics.Evaluation;
import io.halfspace.pictures.Canvas.Align;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A confusion matrix as coloured cells: blue where a class is recognised, red where it is not. */
final class HeatMap {
  private static final int MOST_LABELS = 30;
  private static final int WIDEST_LABEL = 160;
  private static final int PAD = 8;

  private HeatMap() {}

  static <L> BufferedImage draw(Evaluation<L> evaluation) {
    ConfusionMatrix<L> matrix = evaluation.confusionMatrix();
    List<L> labels = shown(matrix);
    List<String> names = labels.stream().map(label -> Canvas.fit(label, WIDEST_LABEL)).toList();
    List<String> counts =
        labels.stream()
            .flatMap(actual ->
                labels.stream().map(predicted -> TextTable.count(matrix.count(actual, predicted))))
            .toList();
    int cell = Math.max(Canvas.widest(counts) + PAD, Math.clamp(420 / labels.size(), 24, 96));
    int side = cell * labels.size();
    int nameWidth = Canvas.widest(names);
    boolean slanted = nameWidth > cell - PAD;
    int left = Canvas.MARGIN + Canvas.LINE + nameWidth + 2 * PAD;
    int foot =
        Canvas.TOP
            + side
            + 2 * PAD
            + (slanted ? (int) (nameWidth * Math.sqrt(0.5)) + PAD : Canvas.LINE);
    String title =
        labels.size() == matrix.labels().size()
            ? Text.format("Confusion matrix: %.1f%% right", 100 * evaluation.accuracy())
            : Text.format(
                "The %d most confused of %d classes: %.1f%% right in all",
                labels.size(), matrix.labels().size(), 100 * evaluation.accuracy());
    Canvas canvas =
        new Canvas(title, left + side + Canvas.MARGIN, foot + Canvas.LINE + Canvas.MARGIN);
    for (int row = 0; row < labels.size(); row++) {
      int y = Canvas.TOP + row * cell;
      for (int column = 0; column < labels.size(); column++) {
        double count = matrix.count(labels.get(row), labels.get(column));
        if (count > 0) {
          // The square root lets a mistake of a few percent show.
          double strength = Math.sqrt(count / evaluation.metrics(labels.get(row)).support());
          int x = left + column * cell;
          canvas.fill(
              x,
              y,
              cell,
              cell,
              Canvas.tint(row == column ? Canvas.BLUE : Canvas.RED, Math.min(1, strength)));
          canvas.text(
              TextTable.count(count),
              x + cell / 2,
              y + cell / 2,
              Align.CENTER,
              strength > 0.65 ? Color.WHITE : Canvas.INK);
        }
      }
      canvas.fill(left, y, side, row == 0 ? 0 : 1, Canvas.GRID);
      canvas.text(names.get(row), left - PAD, y + cell / 2, Align.RIGHT, Canvas.INK);
    }
    for (int column = 0; column < labels.size(); column++) {
      int x = left + column * cell;
      canvas.fill(x, Canvas.TOP, column == 0 ? 0 : 1, side, Canvas.GRID);
      canvas.turnedText(
          names.get(column),
          x + cell / 2,
          Canvas.TOP + side + (slanted ? PAD : 3 * PAD / 2),
          slanted ? Align.RIGHT : Align.CENTER,
          slanted ? 45 : 0);
    }
    canvas.frame(left, Canvas.TOP, side, side);
    canvas.turnedText(
        "True class", Canvas.MARGIN + Canvas.LINE / 2, Canvas.TOP + side / 2, Align.CENTER, 90);
    canvas.text(
        "Predicted class", left + side / 2, foot + Canvas.LINE / 2, Align.CENTER, Canvas.INK);
    return canvas.finish();
  }

  /** All labels; of too many, those in the commonest mistakes, in their usual order. */
  private static <L> List<L> shown(ConfusionMatrix<L> matrix) {
    Stream<L> confused =
        matrix.mostConfused(MOST_LABELS * MOST_LABELS).stream()
            .flatMap(mistake -> Stream.of(mistake.actual(), mistake.predicted()));
    Set<L> chosen =
        Stream.concat(confused, matrix.labels().stream())
            .distinct()
            .limit(MOST_LABELS)
            .collect(Collectors.toSet());
    return matrix.labels().stream().filter(chosen::contains).toList();
  }
}
