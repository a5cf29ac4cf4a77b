package io.halfspace.pictures;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.pictures.PicturesTest.centre;
import static io.halfspace.pictures.PicturesTest.count;
import static io.halfspace.pictures.PicturesTest.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.History;
import io.halfspace.optim.Optimizer;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class ChartTest {
  private static final int FIRST = 0x0072b2;
  private static final int SECOND = 0xe69f00;
  private static final Chart EMPTY = Chart.of("Title", "x", "y");

  private static double[] of(double... values) {
    return values;
  }

  private static void assertSame(BufferedImage actual, Chart expected) {
    assertThat(pixels(actual)).isEqualTo(pixels(expected.draw()));
  }

  @Test
  void xGoesRightAndYGoesUp() {
    BufferedImage picture =
        EMPTY.withLine("a", of(0, 1), of(0, 0)).withLine("b", of(9, 10), of(1, 1)).draw();
    assertThat(centre(picture, SECOND)[0]).isGreaterThan(centre(picture, FIRST)[0] + 200);
    assertThat(centre(picture, SECOND)[1]).isLessThan(centre(picture, FIRST)[1] - 100);
  }

  @Test
  void aLogarithmicAxisSpacesPowersEvenly() {
    Axis axis = Axis.logarithmic(DoubleStream.of(0.01, 100).summaryStatistics());
    assertThat(axis.labels()).containsExactly("0.01", "0.1", "1", "10", "100");
    assertThat(axis.shareAt(1)).isEqualTo(0.5);
    assertThat(Axis.logarithmic(DoubleStream.of(3).summaryStatistics()).labels())
        .containsExactly("1", "10");
  }

  @Test
  void aLineBreaksWhereItHasNoPlace() {
    long whole = count(EMPTY.withLogY().withLine("", of(5, 5, 5, 5, 5)).draw(), FIRST);
    for (double gap : of(Double.NaN, Double.POSITIVE_INFINITY, 0, -1)) {
      assertThat(count(EMPTY.withLogY().withLine("", of(5, 5, gap, 5, 5)).draw(), FIRST))
          .isBetween(whole * 4 / 10, whole * 7 / 10);
    }
  }

  @Test
  void numbersOfAnySizeAreDrawnAtTheSizeThatWasAsked() {
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      double scale = Math.pow(10, random.nextInt(-290, 290));
      double[] y = random.doubles(1 + random.nextInt(30), scale, 2 * scale).toArray();
      int width = random.nextInt(300, 700);
      int height = random.nextInt(200, 500);
      Chart chart = (trial % 2 == 0 ? EMPTY : EMPTY.withLogX().withLogY()).withLine("", y);
      BufferedImage picture = chart.withSize(width, height).draw();
      assertThat(List.of(picture.getWidth(), picture.getHeight())).containsExactly(width, height);
      assertThat(count(picture, FIRST)).isPositive();
    }
  }

  @Test
  void aHistoryShowsItsValidationFiguresAtTheEndsOfTheEpochs() {
    Dataset<String> iris = Samples.iris();
    Trainer trainer =
        Trainer.softmax().withOptimizer(Optimizer.sgd(0.1).withBatchSize(50).withEpochs(2));
    History history = trainer.withValidation(iris).fit(iris).history();
    History.Epoch first = history.epochs().get(0);
    History.Epoch last = history.epochs().get(1);
    assertSame(
        Pictures.lossCurve(history, 700, 300),
        Chart.of("Loss", "step", "loss")
            .withYFromZero()
            .withSize(700, 300)
            .withLine("training, with the penalty", history.batchLosses())
            .withLine(
                "validation",
                of(3, 6),
                of(first.validationLoss().orElseThrow(), last.validationLoss().orElseThrow())));
    assertThat(count(Pictures.accuracyCurve(history), SECOND)).isPositive();
    assertSame(
        Pictures.accuracyCurve(trainer.fit(iris).history()),
        Chart.of("Accuracy", "epoch", "right (%)")
            .withLine("", of(100 * first.accuracy(), 100 * last.accuracy())));
  }

  @Test
  void theCurvesOfAnEvaluationGoThroughTheWorkedPoints() {
    // From the highest score down, the rows are yes, no, yes.
    Evaluation<String> evaluation =
        Classifier.of(List.of("no", "yes"), new double[][] {{1}}, of(0))
            .evaluate(Dataset.of(new double[][] {{3}, {2}, {1}}, List.of("yes", "no", "yes")));
    assertSame(
        Pictures.roc(evaluation, "yes"),
        Chart.of("ROC curve of yes: area 0.500", "false positive rate", "true positive rate")
            .withLine("model", of(0, 0, 1, 1), of(0, 0.5, 0.5, 1))
            .withLine("guessing", of(0, 1), of(0, 1)));
    assertSame(
        Pictures.precisionRecall(evaluation, "yes"),
        Chart.of("Precision and recall of yes: area 0.833", "recall", "precision")
            .withYFromZero()
            .withLine(
                "", of(0, 0, 0.5, 0.5, 0.5, 0.5, 1), of(1, 1, 1, 0.5, 0.5, 2 / 3.0, 2 / 3.0)));
  }

  @Test
  void whatCannotBeDrawnIsRefused() {
    assertRefused(EMPTY::draw, "no point to draw");
    assertRefused(() -> EMPTY.withLogY().withLine("a", of(0)).draw(), "above 0");
    assertRefused(() -> EMPTY.withLine("a", of(1), of(1, 2)), "'a' has 1 values of x and 2");
    assertRefused(() -> EMPTY.withSize(5000, 300), "4096", "5000 x 300");
    assertRefused(() -> EMPTY.withLine("a", of(1)).withSize(90, 90).draw(), "make it larger");
    assertRefused(() -> Pictures.lossCurve(History.empty()), "no steps");
  }
}
