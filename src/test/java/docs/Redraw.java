package docs;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import lessons.Classroom;
import lessons.Lesson02ScoreFunction;
import lessons.playground.Playground;

/**
 * Runs the lessons and the playground, and puts each picture that the manual shows in docs/images.
 * Its argument is the folder of CIFAR-10, for the one picture that needs it.
 */
public final class Redraw {
  private static final Path IMAGES = Path.of("docs", "images");
  private static final String OF_CIFAR = "cifar10-templates.png";
  private static final int PALETTE_SIZE = 256;

  private Redraw() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("java.awt.headless", "true");
    if (args.length > 0) {
      Lesson02ScoreFunction.main(args);
      // Its colours are too many for a palette.
      ImageIO.write(drawn("02-templates.png"), "png", IMAGES.resolve(OF_CIFAR).toFile());
    }
    for (String lesson : lessons()) {
      Class.forName("lessons." + lesson)
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    }
    Playground.main(new String[0]);
    for (String name : shownPictures()) {
      if (!name.equals(OF_CIFAR)) {
        ImageIO.write(withPalette(drawn(name)), "png", IMAGES.resolve(name).toFile());
      }
    }
    System.out.println(
        "Redrew "
            + IMAGES
            + (args.length > 0 ? "." : ", but for " + OF_CIFAR + ": give the folder of CIFAR-10."));
  }

  private static List<String> lessons() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src", "lessons", "java", "lessons"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".java", ""))
          .filter(name -> name.matches("(Lesson|Assignment).*"))
          .sorted()
          .toList();
    }
  }

  private static List<String> shownPictures() throws IOException {
    Pattern picture = Pattern.compile("(?<=images/)[\\w-]+\\.png");
    return Page.all().stream()
        .flatMap(page -> picture.matcher(String.join("\n", page.lines())).results())
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  private static BufferedImage drawn(String name) throws IOException {
    return ImageIO.read(Classroom.PICTURES.resolve(name).toAbsolutePath().toUri().toURL());
  }

  /** The picture in its commonest colours, which makes its file smaller. */
  private static BufferedImage withPalette(BufferedImage picture) {
    int width = picture.getWidth();
    int height = picture.getHeight();
    int[] pixels = picture.getRGB(0, 0, width, height, null, 0, width);
    Map<Integer, Integer> counts = new HashMap<>();
    Arrays.stream(pixels).forEach(color -> counts.merge(color, 1, Integer::sum));
    // Near colours share one entry, or the shades of the lettering would fill the palette.
    Map<Integer, Integer> entries = new LinkedHashMap<>();
    counts.keySet().stream()
        .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
        .forEach(color -> entries.putIfAbsent(color & 0xf8f8f8, color));
    int[] palette =
        entries.values().stream().limit(PALETTE_SIZE).mapToInt(color -> color).toArray();
    IndexColorModel colors =
        new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    BufferedImage indexed =
        new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, colors);
    indexed.setRGB(0, 0, width, height, pixels, 0, width);
    return indexed;
  }
}
