package io.halfspace.vision;

import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;

/** Insists on images. */
public final class Shapes {
  private Shapes() {}

  /** The shape of rows that must be images, since the named operation is to work on them. */
  public static ImageShape of(Schema schema, String operation) {
    return schema
        .image()
        .orElseThrow(() ->
            Require.failure(
                "%s needs images, but the rows are %d values with no shape; state it with data.withRows(data.rows().asImages(shape))",
                operation, schema.width()));
  }
}
