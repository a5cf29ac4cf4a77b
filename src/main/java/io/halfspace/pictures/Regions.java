package io.halfspace.pictures;

import io.halfspace.Classifier;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.TextTable;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.pictures.Canvas.Align;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The plane of two features, coloured by what a model predicts, with the rows as points. */
final class Regions<L> {
  private static final int SIDE = 420;
  private static final int PAD = Plot.PAD;
  private static final int MOST_POINTS = 5000;
  private static final int MOST_IN_LEGEND = 20;
  private static final int WIDEST_LABEL = 160;
  private static final double REGION_TINT = 0.25;
  private static final double MARGIN_TINT = 0.1;

  private final Classifier<L> model;
  private final Dataset<L> data;
  private final List<L> labels;
  private final Map<L, Integer> places;
  private final Axis across;
  private final Axis up;
  private final double margin;

  Regions(Classifier<L> model, Dataset<L> given, double margin) {
    this.margin = Require.nonNegative("margin", margin);
    Require.that(
        given.rows().schema().width() == 2 && model.schema().width() == 2,
        "Decision regions need two features, but the model has %d and the data %d; train on two columns",
        model.schema().width(),
        given.rows().schema().width());
    List<Column> columns = given.rows().schema().columns();
    Require.that(
        columns.equals(model.schema().columns())
            || columns.isEmpty()
            || model.schema().columns().isEmpty(),
        "The model has the columns %s, but the data has %s; give them in the same order",
        model.schema().columns(),
        columns);
    this.model = model;
    int[] drawn =
        Arrays.stream(Shuffle.sample(given.size(), MOST_POINTS))
            .filter(row -> Vectors.firstNonFinite(given.rows().row(row)) < 0)
            .toArray();
    Require.that(drawn.length > 0, "No row has two numbers to draw; give two columns of numbers");
    data = given.subset(drawn);
    labels = Stream.concat(model.classes().stream(), data.classes().stream()).distinct().toList();
    places = ClassOrder.places(labels);
    across = axis(0).matching(axis(1));
    up = axis(1).matching(axis(0));
  }

  BufferedImage draw(String title, String xName, String yName) {
    List<String> legend =
        new ArrayList<>(
            labels.stream()
                .limit(MOST_IN_LEGEND)
                .map(label -> Canvas.fit(label, WIDEST_LABEL))
                .toList());
    if (labels.size() > MOST_IN_LEGEND) {
      legend.add(labels.size() - MOST_IN_LEGEND + " more");
    }
    int left = Plot.leftAfter(up.labels());
    int legendLeft = left + SIDE + 3 * PAD;
    int bottom = Canvas.TOP + SIDE;
    Canvas canvas =
        new Canvas(
            TextTable.oneLine(title),
            legendLeft + 2 * PAD + Canvas.widest(legend) + Canvas.MARGIN,
            bottom + 2 * Canvas.LINE + PAD + Canvas.MARGIN);
    canvas.graphics().drawImage(background(), left, Canvas.TOP, null);
    canvas.frame(left, Canvas.TOP, SIDE, SIDE);
    double radius = data.size() > 1000 ? 2.5 : 4;
    for (int i = 0; i < data.size(); i++) {
      double[] point = data.rows().row(i);
      mark(
          canvas,
          places.get(data.labels().get(i)),
          left + SIDE * across.shareAt(point[0]),
          bottom - SIDE * up.shareAt(point[1]),
          radius);
    }
    for (int c = 0; c < legend.size(); c++) {
      int y = Canvas.TOP + PAD + c * (Canvas.LINE + 2);
      if (c < MOST_IN_LEGEND) {
        mark(canvas, c, legendLeft, y, 5);
      }
      canvas.text(legend.get(c), legendLeft + 3 * PAD / 2, y, Align.LEFT, Canvas.INK);
    }
    new Plot(canvas, left, Canvas.TOP, SIDE, SIDE).axes(across, up, xName, yName);
    return canvas.finish();
  }

  private Axis axis(int column) {
    return Axis.around(
        IntStream.range(0, data.size())
            .mapToDouble(i -> data.rows().row(i)[column])
            .summaryStatistics());
  }

  /** Predicts at the corners of the pixels; one whose corners disagree is on a boundary. */
  private BufferedImage background() {
    int corners = SIDE + 1;
    double[][] points = new double[corners * corners][];
    Arrays.setAll(
        points,
        k ->
            new double[] {
              across.valueAt((double) (k % corners) / SIDE),
              up.valueAt(1 - (double) (k / corners) / SIDE)
            });
    int[] winners = model.predict(Rows.of(points)).stream().mapToInt(places::get).toArray();
    BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < SIDE; y++) {
      // A line at a time, since the scores of many classes for all the pixels would be large.
      double[][] scores =
          margin == 0
              ? null
              : model.scores(Rows.of(Arrays.copyOfRange(points, y * corners, (y + 1) * corners)));
      for (int x = 0; x < SIDE; x++) {
        int k = y * corners + x;
        int winner = winners[k];
        boolean inside =
            winner == winners[k + 1]
                && winner == winners[k + corners]
                && winner == winners[k + corners + 1];
        double tint = margin > 0 && lead(scores[x]) < margin ? MARGIN_TINT : REGION_TINT;
        image.setRGB(
            x, y, (inside ? Canvas.tint(Canvas.color(winner), tint) : Canvas.FAINT).getRGB());
      }
    }
    return image;
  }

  /** How far the best score is ahead of the next. It sorts the scores. */
  private static double lead(double[] scores) {
    Arrays.sort(scores);
    return scores[scores.length - 1] - scores[scores.length - 2];
  }

  /** Classes differ in shape as well as in colour: a disc, a triangle, a square, a diamond. */
  private static void mark(Canvas canvas, int place, double x, double y, double radius) {
    Shape shape =
        switch (place % 4) {
          case 0 -> new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
          case 1 -> polygon(3, x, y, 1.4 * radius);
          case 2 ->
              new Rectangle2D.Double(
                  x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
          default -> polygon(4, x, y, 1.3 * radius);
        };
    Graphics2D graphics = canvas.graphics();
    graphics.setColor(Canvas.color(place));
    graphics.fill(shape);
    graphics.setColor(Canvas.color(place).darker().darker());
    graphics.draw(shape);
  }

  private static Shape polygon(int corners, double x, double y, double radius) {
    Path2D path = new Path2D.Double();
    path.moveTo(x, y - radius);
    for (int k = 1; k < corners; k++) {
      path.lineTo(
          x + radius * Math.sin(2 * Math.PI * k / corners),
          y - radius * Math.cos(2 * Math.PI * k / corners));
    }
    path.closePath();
    return path;
  }
}
