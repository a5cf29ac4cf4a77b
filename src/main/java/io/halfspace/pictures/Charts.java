package io.halfspace.pictures;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.metrics.PrecisionRecallCurve;
import io.halfspace.metrics.RocCurve;
import io.halfspace.optim.History;
import io.halfspace.optim.History.Epoch;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The charts of a training run and of an evaluation. */
final class Charts {
  private Charts() {}

  static Chart loss(History history) {
    List<Epoch> validated = validated(history);
    Chart chart =
        Chart.of("Loss", "step", "loss")
            .withYFromZero()
            .withLine("training, with the penalty", history.batchLosses());
    return validated.isEmpty()
        ? chart
        : chart.withLine(
            "validation",
            each(validated, Epoch::steps),
            each(validated, epoch -> epoch.validationLoss().orElseThrow()));
  }

  static Chart accuracy(History history) {
    List<Epoch> validated = validated(history);
    Chart chart =
        Chart.of("Accuracy", "epoch", "right (%)")
            .withLine("training", each(history.epochs(), epoch -> 100 * epoch.accuracy()));
    return validated.isEmpty()
        ? chart
        : chart.withLine(
            "validation",
            each(validated, Epoch::number),
            each(validated, epoch -> 100 * epoch.validationAccuracy().orElseThrow()));
  }

  static Chart roc(RocCurve curve, Object label) {
    double[] diagonal = {0, 1};
    return Chart.of(
            title("ROC curve", label, curve.area()), "false positive rate", "true positive rate")
        .withLine("model", curve.falsePositiveRates(), curve.truePositiveRates())
        .withLine("guessing", diagonal, diagonal);
  }

  /** In steps, as its area is summed: a straight line between two points would flatter it. */
  static Chart precisionRecall(PrecisionRecallCurve curve, Object label) {
    double[] recalls = curve.recalls();
    double[] precisions = curve.precisions();
    double[] x = new double[2 * recalls.length - 1];
    double[] y = new double[x.length];
    Arrays.setAll(x, k -> recalls[k / 2]);
    Arrays.setAll(y, k -> precisions[(k + 1) / 2]);
    return Chart.of(title("Precision and recall", label, curve.area()), "recall", "precision")
        .withYFromZero()
        .withLine("model", x, y);
  }

  private static String title(String kind, Object label, double area) {
    return Text.format("%s of %s: area %.3f", kind, Canvas.fit(label, 120), area);
  }

  private static List<Epoch> validated(History history) {
    Require.that(
        history.steps() > 0, "The history has no steps to draw; give that of a trained model");
    return history.epochs().stream().filter(epoch -> epoch.validationLoss().isPresent()).toList();
  }

  private static double[] each(List<Epoch> epochs, ToDoubleFunction<Epoch> figure) {
    return epochs.stream().mapToDouble(figure).toArray();
  }
}
