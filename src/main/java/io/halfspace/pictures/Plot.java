package io.halfspace.pictures;

import io.halfspace.pictures.Canvas.Align;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.math.BigDecimal;
import java.util.List;

/** A rectangle of a canvas, with its lines, and the ticks and names along its edges. */
record Plot(Canvas canvas, int left, int top, int width, int height) {
  static final int PAD = 8;

  int bottom() {
    return top + height;
  }

  double x(double share) {
    return left + width * share;
  }

  double y(double share) {
    return bottom() - height * share;
  }

  void frame() {
    canvas.frame(left, top, width, height);
  }

  /** A faint line at each tick, and a darker one at 0. */
  void grid(Axis up) {
    for (BigDecimal tick : up.ticks()) {
      int y = (int) Math.ceil(y(up.shareAt(tick.doubleValue())));
      canvas.fill(left, y, width, 1, tick.signum() == 0 ? Canvas.FAINT : Canvas.GRID);
    }
  }

  /** The line through the points, which breaks at one that the axes have no place for. */
  void line(Axis across, Axis up, double[] xs, double[] ys, Color color, boolean marked) {
    Graphics2D graphics = (Graphics2D) canvas.graphics().create();
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setColor(color);
    graphics.setStroke(new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    Path2D path = new Path2D.Double();
    boolean joined = false;
    for (int k = 0; k < xs.length; k++) {
      if (!Axis.hasPlaceFor(xs[k], across.logarithmic())
          || !Axis.hasPlaceFor(ys[k], up.logarithmic())) {
        joined = false;
        continue;
      }
      double x = x(across.shareAt(xs[k]));
      double y = y(up.shareAt(ys[k]));
      if (!joined) {
        path.moveTo(x, y);
      }
      path.lineTo(x, y);
      joined = true;
      if (marked) {
        graphics.fill(new Ellipse2D.Double(x - 3.5, y - 3.5, 7, 7));
      }
    }
    graphics.draw(path);
    graphics.dispose();
  }

  /** The ticks and the name of each axis. */
  void axes(Axis across, Axis up, String xName, String yName) {
    ticksAcross(across);
    ticksUp(up);
    nameAcross(xName, bottom() + 2 * Canvas.LINE + 2);
    nameUp(yName);
  }

  /** Labels that would overlap are left out. */
  void ticksAcross(Axis axis) {
    int free = 0;
    for (BigDecimal tick : axis.ticks()) {
      int x = (int) x(axis.shareAt(tick.doubleValue()));
      canvas.fill(x, bottom(), 1, PAD / 2, Canvas.FAINT);
      int half = Canvas.width(Axis.label(tick)) / 2;
      if (x - half >= free) {
        canvas.text(Axis.label(tick), x, bottom() + 2 * PAD, Align.CENTER, Canvas.INK);
        free = x + half + PAD;
      }
    }
  }

  void ticksUp(Axis axis) {
    axis.ticks().forEach(tick -> tickUp(axis.shareAt(tick.doubleValue()), Axis.label(tick)));
  }

  void tickUp(double share, String label) {
    int y = (int) Math.ceil(y(share));
    canvas.fill(left - PAD / 2, y, PAD / 2, 1, Canvas.FAINT);
    canvas.text(label, left - PAD, y, Align.RIGHT, Canvas.INK);
  }

  /** A label under the plot that reads upwards at 45°. */
  void slantedTick(double share, String label) {
    canvas.fill((int) x(share), bottom(), 1, PAD / 2, Canvas.FAINT);
    canvas.turnedText(label, (int) x(share), bottom() + PAD, Align.RIGHT, 45);
  }

  void nameAcross(String name, int y) {
    canvas.text(Canvas.fit(name, width), left + width / 2, y, Align.CENTER, Canvas.INK);
  }

  /** At the left margin of the canvas. */
  void nameUp(String name) {
    canvas.turnedText(
        Canvas.fit(name, height),
        Canvas.MARGIN + Canvas.LINE / 2,
        top + height / 2,
        Align.CENTER,
        90);
  }

  /** Where a plot starts that has a name and these labels to its left. */
  static int leftAfter(List<String> labels) {
    return Canvas.MARGIN + Canvas.LINE + 2 * PAD + Canvas.widest(labels);
  }
}
