package lessons.playground;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import lessons.playground.Experiment.Point;

/** The points, the regions, and each class's line and arrow. The mouse edits the points. */
@SuppressWarnings("serial") // Swing's components are serializable, but these are never saved.
final class Plane extends JComponent {
  static final List<String> NAMES = List.of("A", "B", "C");
  static final List<Color> COLORS =
      List.of(new Color(0x0072b2), new Color(0xd55e00), new Color(0x009e73));

  static final int SIDE = 560;

  /** Pixels in one unit of x or y. The origin is in the middle. */
  static final int UNIT = 140;

  private static final int POINT_RADIUS = 10;

  /** Pixels of arrow for one unit of weight. */
  private static final int ARROW_UNIT = 70;

  private static final int LONGEST_ARROW = 200;

  private final Experiment experiment;

  Plane(Experiment experiment, IntSupplier newLabel, Runnable onEdit) {
    this.experiment = experiment;
    setPreferredSize(new Dimension(SIDE, SIDE));
    MouseAdapter editor = new Editor(newLabel, onEdit);
    addMouseListener(editor);
    addMouseMotionListener(editor);
  }

  /** A press on a point picks it up, and a press elsewhere adds one. The right button removes. */
  private final class Editor extends MouseAdapter {
    private final List<Point> points = experiment.points();
    private final IntSupplier newLabel;
    private final Runnable onEdit;
    private int held = -1;

    Editor(IntSupplier newLabel, Runnable onEdit) {
      this.newLabel = newLabel;
      this.onEdit = onEdit;
    }

    @Override
    public void mousePressed(MouseEvent event) {
      held = points.size() - 1;
      while (held >= 0 && pixel(points.get(held)).distance(event.getPoint()) > POINT_RADIUS) {
        held--;
      }
      if (SwingUtilities.isRightMouseButton(event) || event.isControlDown()) {
        if (held >= 0 && points.size() > 1) {
          points.remove(held);
        }
        held = -1;
      } else if (held < 0) {
        held = points.size();
        points.add(pointAt(event, newLabel.getAsInt()));
      }
      onEdit.run();
    }

    @Override
    public void mouseDragged(MouseEvent event) {
      if (held >= 0 && held < points.size()) {
        points.set(held, pointAt(event, points.get(held).label()));
        onEdit.run();
      }
    }

    /** A point that is dragged out of the plane stays at its edge. */
    private Point pointAt(MouseEvent event, int label) {
      int column = Math.clamp(event.getX(), 0, SIDE);
      int line = Math.clamp(event.getY(), 0, SIDE);
      return new Point(x(column), y(line), label);
    }
  }

  @Override
  protected void paintComponent(Graphics given) {
    Graphics2D graphics = (Graphics2D) given.create();
    graphics.clipRect(0, 0, SIDE, SIDE);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.drawImage(background(), 0, 0, null);
    graphics.setColor(new Color(0, 0, 0, 40));
    graphics.drawLine(SIDE / 2, 0, SIDE / 2, SIDE);
    graphics.drawLine(0, SIDE / 2, SIDE, SIDE / 2);
    graphics.setStroke(new BasicStroke(2.5f));
    for (int c = 0; c < Experiment.CLASSES; c++) {
      graphics.setColor(COLORS.get(c));
      drawArrow(graphics, experiment.parameters().weights()[c], experiment.parameters().bias()[c]);
    }
    for (int i = 0; i < experiment.points().size(); i++) {
      drawPoint(
          graphics,
          experiment.points().get(i),
          NAMES.get(experiment.points().get(i).label()) + (i + 1));
    }
    graphics.dispose();
  }

  /** Scores each pixel, a line at a time, so that it draws circles as well as lines. */
  private BufferedImage background() {
    BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    int[] colors = new int[SIDE];
    double[][] below = scoresOfLine(0);
    for (int line = 0; line < SIDE; line++) {
      double[][] scores = below;
      below = scoresOfLine(line + 1);
      for (int column = 0; column < SIDE; column++) {
        colors[column] = color(scores[column], scores[column + 1], below[column]).getRGB();
      }
      image.setRGB(0, line, SIDE, 1, colors, 0, SIDE);
    }
    return image;
  }

  private double[][] scoresOfLine(int line) {
    double[][] rows = new double[SIDE + 1][];
    Arrays.setAll(rows, column -> experiment.features(x(column), y(line)));
    return experiment.scores(rows);
  }

  /** The colour of a pixel, from its scores and those of the pixels to its right and below it. */
  private static Color color(double[] here, double[] right, double[] below) {
    int winner = Experiment.winner(here);
    double lead = Double.POSITIVE_INFINITY;
    for (int c = 0; c < here.length; c++) {
      lead = c == winner ? lead : Math.min(lead, here[winner] - here[c]);
    }
    Color color = mix(Color.WHITE, COLORS.get(winner), lead < 1 ? 0.12 : 0.3);
    for (int c = 0; c < here.length; c++) {
      // A score over its slope is the distance to where it is 0, here in pixels.
      double across = right[c] - here[c];
      double down = below[c] - here[c];
      double distance = Math.abs(here[c]) / Math.sqrt(across * across + down * down);
      if (distance < 1.5) {
        color = mix(color, COLORS.get(c), Math.min(1, 1.5 - distance));
      }
    }
    return color;
  }

  /**
   * The arrow starts on the class's line, at the place nearest to the origin, and shows how the
   * score rises from there. With plain features it is the class's row of W.
   */
  private static void drawArrow(Graphics2D graphics, double[] w, double b) {
    // At t units from the origin in the direction of (w₁, w₂), the score is w₃·t² + length·t + b.
    double length = Math.hypot(w[0], w[1]);
    double slope = Math.sqrt(length * length - 4 * (w.length > 2 ? w[2] : 0) * b);
    if (!(slope > 0)) {
      return; // The score is nowhere 0, so there is no line.
    }
    double start = -2 * b / (length + slope) * UNIT;
    double tip = start + Math.min(slope * ARROW_UNIT, LONGEST_ARROW);
    Graphics2D along = (Graphics2D) graphics.create();
    along.translate(SIDE / 2, SIDE / 2);
    along.rotate(-Math.atan2(w[1], w[0]));
    Path2D head = new Path2D.Double();
    head.moveTo(tip - 9, -5);
    head.lineTo(tip, 0);
    head.lineTo(tip - 9, 5);
    if (Math.abs(start) < SIDE) {
      along.draw(new Line2D.Double(start, 0, tip, 0));
      along.draw(head);
    }
    along.dispose();
  }

  private static void drawPoint(Graphics2D graphics, Point point, String name) {
    Point2D at = pixel(point);
    Ellipse2D disc = new Ellipse2D.Double();
    disc.setFrameFromCenter(
        at.getX(), at.getY(), at.getX() + POINT_RADIUS, at.getY() + POINT_RADIUS);
    graphics.setColor(COLORS.get(point.label()));
    graphics.fill(disc);
    graphics.setColor(Color.WHITE);
    graphics.draw(disc);
    graphics.setColor(Color.BLACK);
    graphics.drawString(name, (int) disc.getMaxX() + 2, (int) disc.getMinY() + 4);
  }

  private static Color mix(Color from, Color to, double share) {
    return new Color(
        (int) (from.getRed() + share * (to.getRed() - from.getRed())),
        (int) (from.getGreen() + share * (to.getGreen() - from.getGreen())),
        (int) (from.getBlue() + share * (to.getBlue() - from.getBlue())));
  }

  static Point2D pixel(Point point) {
    return new Point2D.Double(SIDE / 2 + UNIT * point.x(), SIDE / 2 - UNIT * point.y());
  }

  private static double x(int column) {
    return (double) (column - SIDE / 2) / UNIT;
  }

  private static double y(int line) {
    return (double) (SIDE / 2 - line) / UNIT;
  }
}
