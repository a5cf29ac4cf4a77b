package io.halfspace.pictures;

import io.halfspace.data.ImageShape;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The histograms of directions in the cells of an image, each as a star of bright strokes. */
record Stars(ImageShape shape, int side, int cellSize, int bins) {
  static final int SIFT_CELLS = 4;
  static final int SIFT_DIRECTIONS = 8;

  private static final Color CELL_BORDER = new Color(0x0f3a66);

  /** A cell lies in several blocks, which each normalise it; its star shows their mean. */
  BufferedImage ofHog(double[] features, int blockSize) {
    int across = shape.width() / cellSize;
    int blocksAcross = across - blockSize + 1;
    double[] cells = new double[across * (shape.height() / cellSize) * bins];
    int[] counts = new int[cells.length];
    for (int j = 0; j < features.length; j++) {
      int cell = j / bins % (blockSize * blockSize);
      int block = j / bins / (blockSize * blockSize);
      int x = block % blocksAcross + cell % blockSize;
      int y = block / blocksAcross + cell / blockSize;
      int k = (y * across + x) * bins + j % bins;
      cells[k] += (features[j] - cells[k]) / ++counts[k];
    }
    return draw(cells, across, true);
  }

  /** The first window of the features. */
  BufferedImage ofSift(double[] features) {
    return draw(Arrays.copyOf(features, SIFT_CELLS * SIFT_CELLS * bins), SIFT_CELLS, false);
  }

  /** An edge lies across the gradient, on both sides of the middle; a ray lies along it. */
  private BufferedImage draw(double[] cells, int across, boolean edges) {
    double zoom = Gallery.zoom(shape.width(), shape.height(), side);
    BufferedImage image =
        new BufferedImage(
            Math.max(1, (int) (zoom * shape.width())),
            Math.max(1, (int) (zoom * shape.height())),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    double cell = zoom * cellSize;
    graphics.setColor(CELL_BORDER);
    for (int k = 0; k < cells.length / bins; k++) {
      graphics.draw(new Rectangle2D.Double(k % across * cell, k / across * cell, cell, cell));
    }
    graphics.setStroke(new BasicStroke(2));
    double strongest = Arrays.stream(cells).max().orElseThrow();
    // The strong strokes come last, so that they lie on top.
    IntStream.range(0, cells.length)
        .filter(k -> cells[k] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> cells[k]))
        .forEach(k -> {
          double x = (k / bins % across + 0.5) * cell;
          double y = (k / bins / across + 0.5) * cell;
          double angle = edges ? Math.PI * ((k % bins + 0.5) / bins + 0.5) : 2 * Math.PI * k / bins;
          double dx = 0.38 * cell * Math.cos(angle);
          double dy = 0.38 * cell * Math.sin(angle);
          graphics.setColor(Canvas.tint(Color.BLACK, 1 - cells[k] / strongest));
          graphics.draw(new Line2D.Double(edges ? x - dx : x, edges ? y - dy : y, x + dx, y + dy));
        });
    graphics.dispose();
    return image;
  }
}
