package io.halfspace.pictures;

import io.halfspace.internal.TextTable;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.List;

/** A white picture with a title, and the lettering and colours that all pictures share. */
final class Canvas {
  static final int MARGIN = 16;

  /** Where the room below the title starts. */
  static final int TOP = 48;

  static final int LINE = 18;
  static final Color INK = new Color(0x202020);
  static final Color FAINT = new Color(0x909090);
  static final Color GRID = new Color(0xe4e4e4);
  static final Color BLUE = new Color(0x14569e);
  static final Color RED = new Color(0xb2182b);

  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLORS = {
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0xf0e442
  };

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 16);
  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, false);

  private final BufferedImage image;
  private final Graphics2D graphics;

  /** Which point of a text lies at the given place. */
  enum Align {
    LEFT,
    CENTER,
    RIGHT
  }

  /** At least this wide, and wider if the title needs it. */
  Canvas(String title, int width, int height) {
    image =
        new BufferedImage(
            Math.max(width, width(title, TITLE) + 2 * MARGIN), height, BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, image.getWidth(), height);
    graphics.setColor(INK);
    graphics.setFont(TITLE);
    graphics.drawString(title, MARGIN, MARGIN + TITLE.getSize());
    graphics.setFont(TEXT);
  }

  Graphics2D graphics() {
    return graphics;
  }

  void fill(int x, int y, int width, int height, Color color) {
    graphics.setColor(color);
    graphics.fillRect(x, y, width, height);
  }

  /** A thin line just outside the rectangle. */
  void frame(int x, int y, int width, int height) {
    graphics.setColor(FAINT);
    graphics.drawRect(x - 1, y - 1, width + 1, height + 1);
  }

  /** One line of text whose middle is at height y. */
  void text(String text, int x, int y, Align align, Color color) {
    graphics.setColor(color);
    graphics.drawString(text, x - width(text) * align.ordinal() / 2, y + TEXT.getSize() * 3 / 8);
  }

  /** The same, turned about (x, y) to read upwards by this angle. */
  void turnedText(String text, int x, int y, Align align, double degrees) {
    AffineTransform upright = graphics.getTransform();
    graphics.rotate(-Math.toRadians(degrees), x, y);
    text(text, x, y, align, INK);
    graphics.setTransform(upright);
  }

  BufferedImage finish() {
    graphics.dispose();
    return image;
  }

  static int width(String text) {
    return width(text, TEXT);
  }

  static int widest(List<String> texts) {
    return texts.stream().mapToInt(Canvas::width).max().orElse(0);
  }

  /** A label on one line, with its middle cut out if it is wider than {@code room}. */
  static String fit(Object label, int room) {
    int[] letters = TextTable.oneLine(label).codePoints().toArray();
    String text = new String(letters, 0, letters.length);
    for (int kept = letters.length - 1; kept > 0 && width(text) > room; kept--) {
      text =
          new String(letters, 0, kept - kept / 3)
              + "…"
              + new String(letters, letters.length - kept / 3, kept / 3);
    }
    return text;
  }

  /** The colour of a class or a line. */
  static Color color(int place) {
    // Steps of the golden ratio keep any number of hues apart.
    return place < COLORS.length
        ? new Color(COLORS[place])
        : Color.getHSBColor(0.618034f * place, 0.7f, 0.65f);
  }

  /** White at 0, the colour at 1. */
  static Color tint(Color color, double strength) {
    return new Color(
        fade(color.getRed(), strength),
        fade(color.getGreen(), strength),
        fade(color.getBlue(), strength));
  }

  private static int fade(int channel, double strength) {
    return (int) Math.round(255 - strength * (255 - channel));
  }

  private static int width(String text, Font font) {
    return (int) Math.ceil(font.getStringBounds(text, SMOOTH).getWidth());
  }
}
