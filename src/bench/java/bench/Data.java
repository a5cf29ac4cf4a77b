package bench;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Split;
import io.halfspace.io.Cifar10;
import io.halfspace.io.Idx;
import io.halfspace.io.LibSvm;
import io.halfspace.io.Npy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The benchmarks' data.
 *
 * @param folder holds cifar10/, csv/, embeddings/, libsvm/, tables/ and text/
 * @param fashionFolder holds Fashion-MNIST's four IDX files
 */
record Data(Path folder, Path fashionFolder) {
  private static final int TEST_ROWS = 5000;

  Split<Integer> fashion() throws IOException {
    return new Split<>(idx("train"), idx("t10k"));
  }

  Split<Integer> cifar() throws IOException {
    Path cifar = folder.resolve("cifar10");
    Dataset<String> train = Cifar10.train(cifar);
    return numbered(new Split<>(train, Cifar10.test(cifar)));
  }

  Split<String> libSvm(String train, String test) throws IOException {
    return new Split<>(LibSvm.read(libSvmFile(train)), LibSvm.read(libSvmFile(test)));
  }

  Path libSvmFile(String name) {
    return folder.resolve("libsvm").resolve(name);
  }

  Path csvFile(String name) {
    return folder.resolve("csv").resolve(name);
  }

  private Dataset<Integer> idx(String part) throws IOException {
    return Idx.read(
        fashionFolder.resolve(part + "-images-idx3-ubyte.gz"),
        fashionFolder.resolve(part + "-labels-idx1-ubyte.gz"));
  }

  static <L> Split<Integer> numbered(Split<L> split) {
    List<L> classes = split.train().classes();
    return new Split<>(
        split.train().mapLabels(classes::indexOf), split.test().mapLabels(classes::indexOf));
  }

  /** Pixels / 255 less the mean training image, as floats. */
  static Split<Integer> centredFloats(Split<Integer> images) {
    double[] mean = new double[images.train().rows().schema().width()];
    for (int i = 0; i < images.train().size(); i++) {
      double[] row = images.train().rows().row(i);
      Arrays.setAll(mean, j -> mean[j] + row[j] / images.train().size());
    }
    return new Split<>(centredFloats(images.train(), mean), centredFloats(images.test(), mean));
  }

  private static Dataset<Integer> centredFloats(Dataset<Integer> images, double[] mean) {
    float[][] rows = new float[images.size()][mean.length];
    for (int i = 0; i < rows.length; i++) {
      double[] row = images.rows().row(i);
      for (int j = 0; j < mean.length; j++) {
        rows[i][j] = (float) ((row[j] - mean[j]) / 255);
      }
    }
    return images.withRows(Rows.of(rows));
  }

  static double[][] doubles(Dataset<?> data) {
    return IntStream.range(0, data.size()).mapToObj(data.rows()::row).toArray(double[][]::new);
  }

  /** Overlapping clouds of unit variance, one for each class, as floats. */
  static Split<Integer> clouds(int rows, int features, int classes) {
    Random random = new Random(1); // whose Gaussians are the same on every JDK
    double[][] centres = new double[classes][features];
    double spread = Math.sqrt((1 + 2 * Math.log(classes)) / features);
    for (double[] centre : centres) {
      Arrays.setAll(centre, j -> spread * random.nextGaussian());
    }
    float[][] x = new float[rows + TEST_ROWS][features];
    int[] y = new int[x.length];
    for (int i = 0; i < x.length; i++) {
      y[i] = i < classes ? i : random.nextInt(classes);
      for (int j = 0; j < features; j++) {
        x[i][j] = (float) (centres[y[i]][j] + random.nextGaussian());
      }
    }
    Dataset<Integer> all = Dataset.of(x, y);
    return new Split<>(all.range(0, rows), all.range(rows, x.length));
  }

  /** Writes x.npy, y.npy, test-x.npy and test-y.npy, which the Python peers read. */
  static void export(Split<Integer> split, Path to) throws IOException {
    Npy.write(split.train(), to.resolve("x.npy"), to.resolve("y.npy"));
    Npy.write(split.test(), to.resolve("test-x.npy"), to.resolve("test-y.npy"));
  }
}
