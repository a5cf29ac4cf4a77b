package bench;

import io.halfspace.data.Dataset;
import io.halfspace.features.Features;
import io.halfspace.features.FitContext;
import io.halfspace.features.Hog;
import io.halfspace.features.VisualWords;
import io.halfspace.io.Cifar10;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The speed rows of {@link ImageFeatures}. Its own main is Halfspace's side of one comparison. */
final class ImageFeatureSpeed {
  private static final String SCRIPT = "image_features.py";
  private static final List<List<String>> FLAGS = List.of(List.of(), Peer.VECTOR_API);
  private static final int HOG_REPEATS = 3;

  private ImageFeatureSpeed() {}

  static void compareHog(String folder, String images) throws IOException, InterruptedException {
    Map<String, Double> peer = Peer.python(SCRIPT, folder, "hog", images);
    for (List<String> flags : FLAGS) {
      Peer.java(Peer.thisJdk(), flags, ImageFeatureSpeed.class, folder, "hog", images)
          .forEach((threads, rate) ->
              System.out.printf(
                  Locale.ROOT,
                  "%s, %s: %.0f images/s, OpenCV %.0f, ratio %.2f%n",
                  name(flags),
                  threads,
                  rate,
                  peer.get(threads),
                  rate / peer.get(threads)));
    }
  }

  static void compareWords(String folder, String images) throws IOException, InterruptedException {
    Map<String, Double> peer = Peer.python(SCRIPT, folder, "words", images);
    double published = printTimes("NumPy, published recipe", peer, "published");
    double shortened = printTimes("NumPy, shortened recipe", peer, "shortened");
    for (List<String> flags : FLAGS) {
      Map<String, Double> own =
          Peer.java(Peer.thisJdk(), flags, ImageFeatureSpeed.class, folder, "words", images);
      double total = printTimes("Halfspace, " + name(flags), own, "own");
      System.out.printf(
          Locale.ROOT,
          "  ratio %.2f to the published, %.2f to the shortened%n",
          published / total,
          shortened / total);
    }
  }

  /** Returns their total. */
  private static double printTimes(String title, Map<String, Double> figures, String way) {
    double learning = figures.get(way + "-learn");
    double encoding = figures.get(way + "-encode");
    System.out.printf(
        Locale.ROOT, "%s: learning %.1f s, encoding %.1f s%n", title, learning, encoding);
    return learning + encoding;
  }

  private static String name(List<String> flags) {
    return flags.isEmpty() ? "no flags" : "Vector API";
  }

  public static void main(String[] arguments) throws IOException {
    Dataset<String> all = Cifar10.train(Path.of(arguments[0]));
    Dataset<String> images = all.range(0, Integer.parseInt(arguments[2]));
    if (arguments[1].equals("hog")) {
      System.out.println("one-thread=" + hogRate(images, 1));
      System.out.println(
          "all-cores=" + hogRate(images, Runtime.getRuntime().availableProcessors()));
    } else {
      long start = System.nanoTime();
      Features features = Features.fit(all, VisualWords.patches(1600));
      System.out.println("own-learn=" + (System.nanoTime() - start) / 1e9);
      System.out.println("own-encode=" + secondsToApply(features, images));
    }
  }

  private static double hogRate(Dataset<String> images, int threads) {
    Features hog =
        Features.fit(
            images, new FitContext(0, threads, (stage, done, total) -> {}), Hog.defaults());
    double least = Double.POSITIVE_INFINITY;
    for (int r = 0; r < HOG_REPEATS; r++) {
      least = Math.min(least, secondsToApply(hog, images));
    }
    return images.size() / least;
  }

  private static double secondsToApply(Features features, Dataset<String> images) {
    long start = System.nanoTime();
    features.apply(images);
    return (System.nanoTime() - start) / 1e9;
  }
}
