package io.halfspace.pictures;

import io.halfspace.internal.Require;
import io.halfspace.internal.TextTable;
import io.halfspace.pictures.Canvas.Align;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line chart of your own numbers, in the style of {@link Pictures}. Immutable.
 *
 * <pre>{@code
 * BufferedImage picture =
 *     Chart.of("Overfitting", "λ", "accuracy").withLogX().withLine("test", lambdas, test).draw();
 * }</pre>
 */
public final class Chart {
  static final int WIDTH = 560;
  static final int HEIGHT = 400;

  private static final int LARGEST_SIDE = 4096;
  private static final int SMALLEST_PLOT = 40;
  private static final int MOST_MARKED_POINTS = 20;
  private static final int WIDEST_NAME = 240;
  private static final int SWATCH = 16;

  private record Names(String title, String x, String y) {}

  private record Line(String name, double[] x, double[] y) {}

  private enum Option {
    LOG_X,
    LOG_Y,
    FROM_ZERO
  }

  private final Names names;
  private final List<Line> lines;
  private final Set<Option> options;
  private final int width;
  private final int height;

  private Chart(Names names, List<Line> lines, Set<Option> options, int width, int height) {
    this.names = names;
    this.lines = lines;
    this.options = options;
    this.width = width;
    this.height = height;
  }

  /** A chart of 560 × 400 pixels with no lines yet. */
  public static Chart of(String title, String xName, String yName) {
    Names names = new Names(TextTable.oneLine(title), xName, yName);
    return new Chart(names, List.of(), EnumSet.noneOf(Option.class), WIDTH, HEIGHT);
  }

  /**
   * Adds a line through the points (x[k], y[k]). It breaks at a point that the axes have no place
   * for, such as NaN, or 0 on a logarithmic axis.
   *
   * @param name shown in the legend, which a chart of one line does not have
   */
  public Chart withLine(String name, double[] x, double[] y) {
    Require.that(
        x.length == y.length,
        "The line '%s' has %d values of x and %d of y; give one of each for every point",
        name,
        x.length,
        y.length);
    Line line = new Line(Canvas.fit(name, WIDEST_NAME), x.clone(), y.clone());
    return new Chart(
        names, Stream.concat(lines.stream(), Stream.of(line)).toList(), options, width, height);
  }

  /** Adds a line through (1, y[0]), (2, y[1]) and so on. */
  public Chart withLine(String name, double[] y) {
    return withLine(name, IntStream.rangeClosed(1, y.length).asDoubleStream().toArray(), y);
  }

  /** With a logarithmic x axis. */
  public Chart withLogX() {
    return with(Option.LOG_X);
  }

  /** With a logarithmic y axis. */
  public Chart withLogY() {
    return with(Option.LOG_Y);
  }

  /** With a y axis that shows 0, unless it is logarithmic. */
  public Chart withYFromZero() {
    return with(Option.FROM_ZERO);
  }

  /** With this size in pixels, at most 4,096 a side. A title that needs more makes it wider. */
  public Chart withSize(int newWidth, int newHeight) {
    Require.that(
        Math.min(newWidth, newHeight) >= 1 && Math.max(newWidth, newHeight) <= LARGEST_SIDE,
        "A chart's sides must be from 1 to %d pixels, but are %d x %d",
        LARGEST_SIDE,
        newWidth,
        newHeight);
    return new Chart(names, lines, options, newWidth, newHeight);
  }

  /** Draws it. */
  public BufferedImage draw() {
    Axis across = axis(values(Line::x), Option.LOG_X);
    DoubleStream zero = options.contains(Option.FROM_ZERO) ? DoubleStream.of(0) : DoubleStream.of();
    Axis up = axis(DoubleStream.concat(zero, values(Line::y)), Option.LOG_Y);

    int left = Plot.leftAfter(up.labels());
    int plotWidth = width - left - 2 * Canvas.MARGIN;
    int entry = SWATCH + 3 * Plot.PAD + Canvas.widest(lines.stream().map(Line::name).toList());
    int columns = Math.max(1, plotWidth / entry);
    int legendRows = lines.size() > 1 ? (lines.size() + columns - 1) / columns : 0;
    int plotHeight = height - Canvas.TOP - (2 + legendRows) * Canvas.LINE - Canvas.MARGIN;
    Require.that(
        Math.min(plotWidth, plotHeight) >= SMALLEST_PLOT,
        "A chart of %d x %d pixels has no room for its %d lines beside their labels; make it larger",
        width,
        height,
        lines.size());

    Canvas canvas = new Canvas(names.title, width, height);
    Plot plot = new Plot(canvas, left, Canvas.TOP, plotWidth, plotHeight);
    plot.grid(up);
    for (int k = 0; k < lines.size(); k++) {
      Line line = lines.get(k);
      plot.line(across, up, line.x, line.y, Canvas.color(k), line.x.length <= MOST_MARKED_POINTS);
      if (legendRows > 0) {
        int x = left + k % columns * entry;
        int y = plot.bottom() + (3 + k / columns) * Canvas.LINE + 4;
        canvas.fill(x, y - 1, SWATCH, 3, Canvas.color(k));
        canvas.text(line.name, x + SWATCH + Plot.PAD / 2, y, Align.LEFT, Canvas.INK);
      }
    }
    plot.frame();
    plot.axes(across, up, names.x, names.y);
    return canvas.finish();
  }

  private Chart with(Option option) {
    Set<Option> more = EnumSet.copyOf(options);
    more.add(option);
    return new Chart(names, lines, more, width, height);
  }

  private DoubleStream values(Function<Line, double[]> coordinate) {
    return lines.stream().map(coordinate).flatMapToDouble(Arrays::stream);
  }

  private Axis axis(DoubleStream values, Option log) {
    boolean logarithmic = options.contains(log);
    var range = values.filter(value -> Axis.hasPlaceFor(value, logarithmic)).summaryStatistics();
    Require.that(
        range.getCount() > 0,
        "The chart '%s' has no point to draw; add a line of finite numbers, above 0 on a logarithmic axis",
        names.title);
    return logarithmic ? Axis.logarithmic(range) : Axis.around(range);
  }
}
