package io.halfspace.pictures;

import io.halfspace.effects.Curve;
import io.halfspace.effects.Surface;
import io.halfspace.internal.TextTable;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** The joint effect of two columns as coloured cells: red where it is positive, blue where not. */
final class SurfaceMap {
  private static final int SIDE = 432;
  private static final int KEY_WIDTH = 16;
  private static final int WIDEST_LABEL = 140;

  private SurfaceMap() {}

  static BufferedImage draw(String title, Surface surface) {
    double[][] effects = surface.effects();
    List<String> across = labels(surface.first());
    List<String> up = labels(surface.second());
    double largest =
        Arrays.stream(effects).flatMapToDouble(Arrays::stream).map(Math::abs).max().orElseThrow();
    Axis key = new Axis(0, largest > 0 ? 2 * largest : 1);
    int left = Plot.leftAfter(up);
    int keyLeft = left + SIDE + 4 * Plot.PAD + Canvas.widest(key.labels());
    int foot = Canvas.TOP + SIDE + 2 * Plot.PAD + (int) (Canvas.widest(across) * Math.sqrt(0.5));
    Canvas canvas =
        new Canvas(
            TextTable.oneLine(title),
            keyLeft + KEY_WIDTH + Canvas.MARGIN,
            foot + Canvas.LINE + Canvas.MARGIN);
    Plot plot = new Plot(canvas, left, Canvas.TOP, SIDE, SIDE);
    for (int a = 0; a < across.size(); a++) {
      int x = (int) plot.x((double) a / across.size());
      int width = (int) plot.x((a + 1.0) / across.size()) - x;
      for (int b = 0; b < up.size(); b++) {
        int y = (int) plot.y((b + 1.0) / up.size());
        canvas.fill(
            x,
            y,
            width,
            (int) plot.y((double) b / up.size()) - y,
            color(key.shareAt(effects[a][b])));
      }
      plot.slantedTick((a + 0.5) / across.size(), across.get(a));
    }
    for (int b = 0; b < up.size(); b++) {
      plot.tickUp((b + 0.5) / up.size(), up.get(b));
    }
    plot.frame();
    plot.nameAcross(surface.first().column(), foot + Canvas.LINE / 2);
    plot.nameUp(surface.second().column());

    Plot legend = new Plot(canvas, keyLeft, Canvas.TOP, KEY_WIDTH, SIDE);
    for (int y = 0; y < SIDE; y++) {
      canvas.fill(keyLeft, Canvas.TOP + y, KEY_WIDTH, 1, color(1 - (y + 0.5) / SIDE));
    }
    legend.ticksUp(key);
    legend.frame();
    return canvas.finish();
  }

  private static List<String> labels(Curve curve) {
    return curve.categories().isEmpty()
        ? Arrays.stream(curve.numbers())
            .mapToObj(value -> Axis.label(new BigDecimal(value, new MathContext(4))))
            .toList()
        : curve.categories().stream().map(value -> Canvas.fit(value, WIDEST_LABEL)).toList();
  }

  /** Blue at 0, white halfway, red at 1. */
  private static Color color(double share) {
    return Canvas.tint(
        share > 0.5 ? Canvas.RED : Canvas.BLUE, Math.min(1, Math.abs(2 * share - 1)));
  }
}
