package io.halfspace.pictures;

import io.halfspace.data.ImageShape;
import io.halfspace.pictures.Canvas.Align;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Small images in rows, each enlarged to show its pixels and with its captions below it. */
final class Gallery {
  private static final int WIDEST_CAPTION = 160;

  private Gallery() {}

  /** An image, with a caption in black and one in red; either may be left out. */
  record Tile(BufferedImage image, List<String> captions) {}

  /** Draws equally large tiles at about {@code side} pixels, and a note below if there is one. */
  static BufferedImage draw(String title, List<Tile> tiles, int columns, int side, String note) {
    if (tiles.isEmpty()) {
      return new Canvas(title, 0, Canvas.TOP).finish();
    }
    BufferedImage first = tiles.get(0).image;
    double zoom = zoom(first.getWidth(), first.getHeight(), side);
    int width = Math.max(1, (int) (zoom * first.getWidth()));
    int height = Math.max(1, (int) (zoom * first.getHeight()));
    List<String> captions = tiles.stream().flatMap(tile -> tile.captions.stream()).toList();
    int room = Math.max(width, Math.min(WIDEST_CAPTION, Canvas.widest(captions)));
    int gap = captions.isEmpty() ? 4 : 12;
    int across = room + gap;
    int down = height + gap + tiles.get(0).captions.size() * Canvas.LINE;
    int bottom = Canvas.TOP + Math.ceilDiv(tiles.size(), columns) * down - gap;
    Canvas canvas =
        new Canvas(
            title,
            2 * Canvas.MARGIN
                + Math.max(Math.min(columns, tiles.size()) * across - gap, Canvas.width(note)),
            bottom + Canvas.MARGIN + (note.isEmpty() ? 0 : Canvas.LINE + Canvas.MARGIN / 2));
    canvas
        .graphics()
        .setRenderingHint(
            RenderingHints.KEY_INTERPOLATION,
            zoom < 1
                ? RenderingHints.VALUE_INTERPOLATION_BILINEAR
                : RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR);
    for (int k = 0; k < tiles.size(); k++) {
      int middle = Canvas.MARGIN + k % columns * across + room / 2;
      int y = Canvas.TOP + k / columns * down;
      canvas.graphics().drawImage(tiles.get(k).image, middle - width / 2, y, width, height, null);
      canvas.frame(middle - width / 2, y, width, height);
      for (int line = 0; line < tiles.get(k).captions.size(); line++) {
        canvas.text(
            Canvas.fit(tiles.get(k).captions.get(line), room),
            middle,
            y + height + 12 + line * Canvas.LINE,
            Align.CENTER,
            line == 0 ? Canvas.INK : Canvas.RED);
      }
    }
    if (!note.isEmpty()) {
      canvas.text(note, Canvas.MARGIN, bottom + Canvas.LINE, Align.LEFT, Canvas.INK);
    }
    return canvas.finish();
  }

  /** What brings an image to about this side. A whole factor keeps all pixels the same size. */
  static double zoom(int width, int height, int side) {
    double zoom = (double) side / Math.max(width, height);
    return zoom > 1 ? Math.rint(zoom) : zoom;
  }

  /** The end of a title over only the first of some things. */
  static String firstOf(int shown, int all) {
    return shown == all ? "" : ": the first " + shown + " of " + all;
  }

  /** A row of numbers as an image, with {@code low} as black and {@code high} as white. */
  static BufferedImage pixels(double[] row, ImageShape shape, double low, double high) {
    int plane = shape.channels() == 1 ? 0 : shape.width() * shape.height();
    IntUnaryOperator level =
        k -> Math.clamp(Math.round(255 * (row[k] - low) / (high - low)), 0, 255);
    return paint(
        shape,
        k ->
            level.applyAsInt(k) << 16
                | level.applyAsInt(k + plane) << 8
                | level.applyAsInt(k + 2 * plane));
  }

  /** One channel of signed numbers: blue at {@code -limit}, white at 0 and red at the limit. */
  static BufferedImage signed(double[] row, ImageShape shape, double limit) {
    return paint(
        shape,
        k ->
            Canvas.tint(
                    row[k] > 0 ? Canvas.RED : Canvas.BLUE, Math.min(1, Math.abs(row[k]) / limit))
                .getRGB());
  }

  private static BufferedImage paint(ImageShape shape, IntUnaryOperator colorOfPixel) {
    BufferedImage image =
        new BufferedImage(shape.width(), shape.height(), BufferedImage.TYPE_INT_RGB);
    int[] colors = IntStream.range(0, shape.width() * shape.height()).map(colorOfPixel).toArray();
    image.setRGB(0, 0, shape.width(), shape.height(), colors, 0, shape.width());
    return image;
  }
}
