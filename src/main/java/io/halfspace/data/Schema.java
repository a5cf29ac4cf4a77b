package io.halfspace.data;

import io.halfspace.internal.Require;
import java.util.List;
import java.util.Optional;

/**
 * What the values of a row are: plain numbers, the pixels of an image, or named columns.
 *
 * @param width the number of values in a row
 * @param image the shape, if rows are images
 * @param columns the columns, if rows come from a table; otherwise empty
 */
public record Schema(int width, Optional<ImageShape> image, List<Column> columns) {
  /** Checks that the parts agree. */
  public Schema {
    Require.atLeast("The number of columns", width, 1);
    columns = List.copyOf(columns);
    if (image.isPresent()) {
      Require.that(
          image.get().size() == width,
          "A %s image has %d values, but the rows have %d",
          image.get(),
          image.get().size(),
          width);
    }
    Require.that(
        columns.isEmpty() || columns.size() == width,
        "%d names for %d columns",
        columns.size(),
        width);
  }

  /** Numbers known by their position. */
  public static Schema numbers(int width) {
    return new Schema(width, Optional.empty(), List.of());
  }

  /** Images of one shape. */
  public static Schema of(ImageShape shape) {
    return new Schema(shape.size(), Optional.of(shape), List.of());
  }

  /** The columns of a table. */
  public static Schema of(List<Column> columns) {
    return new Schema(columns.size(), Optional.empty(), columns);
  }
}
