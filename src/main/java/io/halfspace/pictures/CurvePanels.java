package io.halfspace.pictures;

import io.halfspace.effects.Curve;
import io.halfspace.internal.TextTable;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Curves in small plots on one scale: a line for numbers, and bars for categories. */
final class CurvePanels {
  private static final int PER_ROW = 3;
  private static final int WIDTH = 260;
  private static final int HEIGHT = 180;
  private static final int GAP = 28;
  private static final int MOST_BARS = 12;
  private static final int WIDEST_LABEL = 90;

  private CurvePanels() {}

  static BufferedImage draw(String title, List<Curve> curves) {
    Axis up =
        Axis.around(
            DoubleStream.concat(
                    DoubleStream.of(0),
                    curves.stream().flatMapToDouble(curve -> Arrays.stream(curve.effects())))
                .summaryStatistics());
    int left = Plot.leftAfter(up.labels());
    int labels =
        Canvas.widest(curves.stream().flatMap(curve -> barLabels(curve).stream()).toList());
    int rowHeight =
        Canvas.LINE + HEIGHT + Math.max(Canvas.LINE, (int) (labels * Math.sqrt(0.5))) + GAP;
    Canvas canvas =
        new Canvas(
            TextTable.oneLine(title),
            left + Math.min(PER_ROW, curves.size()) * (WIDTH + GAP),
            Canvas.TOP + (curves.size() + PER_ROW - 1) / PER_ROW * rowHeight);
    for (int k = 0; k < curves.size(); k++) {
      Curve curve = curves.get(k);
      Plot plot =
          new Plot(
              canvas,
              left + k % PER_ROW * (WIDTH + GAP),
              Canvas.TOP + Canvas.LINE + k / PER_ROW * rowHeight,
              WIDTH,
              HEIGHT);
      plot.nameAcross(curve.column(), plot.top() - Canvas.LINE * 2 / 3);
      plot.grid(up);
      if (k % PER_ROW == 0) {
        plot.ticksUp(up);
        plot.nameUp("Effect");
      }
      if (curve.categories().isEmpty()) {
        line(plot, up, curve.numbers(), curve.effects());
      } else {
        bars(plot, up, barLabels(curve), curve.effects());
      }
      plot.frame();
    }
    return canvas.finish();
  }

  private static List<String> barLabels(Curve curve) {
    return curve.categories().stream()
        .limit(MOST_BARS)
        .map(value -> Canvas.fit(value, WIDEST_LABEL))
        .toList();
  }

  /** The values are quantiles, so the marks along the foot show where the rows are. */
  private static void line(Plot plot, Axis up, double[] values, double[] effects) {
    // One far outlier would squeeze all the rest against an edge.
    int last = values.length - 1;
    int cut =
        last > MOST_BARS && values[last] - values[0] > 2 * (values[last - 1] - values[1]) ? 1 : 0;
    double[] shown = Arrays.copyOfRange(values, cut, values.length - cut);
    Axis across = Axis.around(Arrays.stream(shown).summaryStatistics());
    plot.ticksAcross(across);
    for (double value : shown) {
      int x = (int) plot.x(across.shareAt(value));
      plot.canvas().fill(x, plot.bottom() - Plot.PAD / 2, 1, Plot.PAD / 2, Canvas.FAINT);
    }
    plot.line(
        across,
        up,
        shown,
        Arrays.copyOfRange(effects, cut, effects.length - cut),
        Canvas.BLUE,
        false);
  }

  private static void bars(Plot plot, Axis up, List<String> labels, double[] effects) {
    int width = Math.min(40, WIDTH * 2 / 3 / labels.size());
    int zero = (int) Math.ceil(plot.y(up.shareAt(0)));
    for (int k = 0; k < labels.size(); k++) {
      double share = (k + 0.5) / labels.size();
      int end = (int) Math.ceil(plot.y(up.shareAt(effects[k])));
      plot.canvas()
          .fill(
              (int) plot.x(share) - width / 2,
              Math.min(zero, end),
              width,
              Math.abs(end - zero) + 1,
              Canvas.BLUE);
      plot.slantedTick(share, labels.get(k));
    }
  }
}
