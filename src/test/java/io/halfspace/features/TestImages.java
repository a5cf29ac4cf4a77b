package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** Small images, and their features in double precision. */
final class TestImages {
  private TestImages() {}

  static Dataset<Integer> dataset(ImageShape shape, double[]... images) {
    return Dataset.of(Rows.of(images).asImages(shape), new int[images.length]);
  }

  static Dataset<Integer> noise(ImageShape shape, int count, long seed) {
    Random random = new Random(seed);
    byte[][] images = new byte[count][shape.size()];
    Arrays.stream(images).forEach(random::nextBytes);
    return Dataset.of(Rows.ofImages(images, shape), new int[count]);
  }

  static double[] grey(int side, DoubleBinaryOperator value) {
    return IntStream.range(0, side * side)
        .mapToDouble(i -> value.applyAsDouble(i % side, i / side))
        .toArray();
  }

  static double[] extract(Transform transform, ImageShape shape, double[] image) {
    FittedTransform fitted = transform.fit(dataset(shape, image), FitContext.of(0));
    double[] features = Vectors.filled(fitted.width(), Double.NaN);
    fitted.newExtractor().extract(image, features);
    return features;
  }
}
