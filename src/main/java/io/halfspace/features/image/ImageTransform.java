package io.halfspace.features.image;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.internal.Require;

/** What the built-in image features share: one image shape, a width, and a state to save. */
public abstract class ImageTransform implements FittedTransform {
  /** Scratch space grows with the image, so a saved model must not name just any size. */
  private static final int MAX_PIXELS = 4096 * 4096;

  private final String name;
  private final ImageShape shape;
  private final int width;

  ImageTransform(String name, ImageShape shape, double width) {
    Require.that(
        shape.width() * shape.height() <= MAX_PIXELS,
        "%s takes images of up to %d pixels, but these are %s; read them at a smaller shape",
        name,
        MAX_PIXELS,
        shape);
    Require.that(
        width <= Require.MAX_ARRAY_LENGTH,
        "%s would give %.0f features for a %s image, which do not fit one row; use smaller images or coarser settings",
        name,
        width,
        shape);
    this.name = name;
    this.shape = shape;
    this.width = (int) width;
  }

  /** The shape of rows that must be images, since the named operation is to work on them. */
  public static ImageShape shapeOf(Schema schema, Object operation) {
    return schema
        .image()
        .orElseThrow(
            () ->
                Require.failure(
                    "%s needs images, but the rows are %d values with no shape; state it with data.withRows(data.rows().asImages(shape))",
                    operation, schema.width()));
  }

  final ImageShape shape() {
    return shape;
  }

  @Override
  public final int width() {
    return width;
  }

  @Override
  public final FittedTransform fit(Dataset<?> training, FitContext context) {
    ImageShape given = shapeOf(training.rows().schema(), name);
    Require.that(
        given.equals(shape),
        "%s was fitted on %s images, but these are %s; read them at that shape, or fit it anew",
        name,
        shape,
        given);
    return this;
  }

  @Override
  public final String toString() {
    return name;
  }
}
