package lessons;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler.LegendLayout;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** An XChart line chart, styled for a slide. */
final class LineChart {
  private static final Color[] COLORS = {
    new Color(0x0072b2), new Color(0xe69f00), new Color(0x009e73), new Color(0xcc79a7)
  };
  private static final int MOST_MARKERS = 20;
  private static final String PLAIN = "#,##0.######";

  private final XYChart chart;

  LineChart(String title, String xName, String yName) {
    chart =
        new XYChartBuilder()
            .width(560)
            .height(420)
            .title(title)
            .xAxisTitle(xName)
            .yAxisTitle(yName)
            .build();
    Font text = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    XYStyler style = chart.getStyler();
    style.setChartBackgroundColor(Color.WHITE).setSeriesColors(COLORS).setChartPadding(14);
    style.setChartTitleFont(text.deriveFont(Font.BOLD, 16)).setLegendFont(text);
    style
        .setLegendPosition(LegendPosition.OutsideS)
        .setLegendLayout(LegendLayout.Horizontal)
        .setLegendBorderColor(Color.WHITE);
    style.setAxisTitleFont(text).setAxisTickLabelsFont(text).setLocale(Locale.ROOT);
    style.setPlotGridLinesStroke(new BasicStroke(1)).setPlotGridLinesColor(new Color(0xe4e4e4));
    style
        .setErrorBarsColorSeriesColor(true)
        .setXAxisTickMarkSpacingHint(90)
        .setYAxisTickMarkSpacingHint(60);
  }

  LineChart logX() {
    chart.getStyler().setXAxisLogarithmic(true).setXAxisDecimalPattern(PLAIN);
    return this;
  }

  LineChart fromZero() {
    chart.getStyler().setYAxisMin(0.0);
    return this;
  }

  /** A line through (1, y[0]), (2, y[1]) and so on. */
  LineChart line(String name, double[] y) {
    chart.getStyler().setXAxisMin(chart.getStyler().isXAxisLogarithmic() ? 1.0 : 0.0);
    return line(name, IntStream.rangeClosed(1, y.length).asDoubleStream().toArray(), y);
  }

  LineChart line(String name, double[] x, double[] y) {
    // On evenly spaced x, XChart puts ticks at data points instead of at round numbers.
    return y.length > MOST_MARKERS
        ? line(name, withMidpoint(x), withMidpoint(y), null)
        : line(name, x, y, null);
  }

  LineChart line(String name, double[] x, double[] y, double[] errorBars) {
    chart
        .addSeries(name, x, y, errorBars)
        .setMarker(y.length > MOST_MARKERS ? SeriesMarkers.NONE : SeriesMarkers.CIRCLE)
        .setLineStyle(new BasicStroke(2));
    return this;
  }

  BufferedImage draw() {
    BufferedImage image =
        new BufferedImage(chart.getWidth(), chart.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    // Otherwise each point snaps to a pixel, and straight lines wobble.
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    chart.paint(graphics, image.getWidth(), image.getHeight());
    graphics.dispose();
    return image;
  }

  /** Adds a point halfway along the first segment, which leaves the line as it is. */
  private static double[] withMidpoint(double[] values) {
    return DoubleStream.concat(
            DoubleStream.of(values[0], (values[0] + values[1]) / 2), Arrays.stream(values).skip(1))
        .toArray();
  }
}
