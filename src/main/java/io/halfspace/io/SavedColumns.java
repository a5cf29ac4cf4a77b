package io.halfspace.io;

import io.halfspace.data.Column;
import io.halfspace.features.pipeline.CategoryEncoder;
import io.halfspace.features.pipeline.ColumnEncoder;
import io.halfspace.features.pipeline.NumberEncoder;
import io.halfspace.features.pipeline.TableEncoding;
import io.halfspace.features.pipeline.WordEncoder;
import io.halfspace.io.file.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The columns of a table and their encoding, as the entry {@code columns.txt} holds them. */
final class SavedColumns {
  private static final int BYTES_PER_TEXT_COLUMN = 200_000;
  private static final int BYTES_PER_VALUE = 200;

  private SavedColumns() {}

  static Manifest write(List<Column> columns, TableEncoding encoding) {
    Manifest saved = new Manifest();
    for (int j = 0; j < columns.size(); j++) {
      saved.put(j + ".name", columns.get(j).name());
      saved.put(j + ".kind", columns.get(j).kind());
      ColumnEncoder encoder = encoding.encoders().get(j);
      if (encoder instanceof ColumnEncoder.LeftOut leftOut) {
        saved.put(j + ".leftOut", leftOut.reason());
      } else if (encoder instanceof NumberEncoder numbers) {
        saved.put(j + ".fill", numbers.fill());
      } else if (encoder instanceof WordEncoder words) {
        saved.put(j + ".words", String.join(" ", words.names()));
      } else if (encoder instanceof CategoryEncoder categories) {
        saved.put(j + ".fill", categories.fill());
        saved.put(j + ".rare", categories.rare());
        saved.put(j + ".values", categories.width());
        for (int v = 0; v < categories.width(); v++) {
          saved.put(j + ".value." + v, categories.values().get(v));
        }
      }
    }
    return saved;
  }

  static List<Column> columns(Manifest saved, int count) {
    List<Column> columns = new ArrayList<>();
    for (int j = 0; j < count; j++) {
      columns.add(
          new Column(saved.text(j + ".name"), saved.constant(j + ".kind", Column.Kind.class)));
    }
    return columns;
  }

  static TableEncoding encoding(Manifest saved, List<Column> columns, Limits limits)
      throws IOException {
    List<ColumnEncoder> encoders = new ArrayList<>();
    for (Column column : columns) {
      String key = encoders.size() + ".";
      if (saved.has(key + "leftOut")) {
        encoders.add(new ColumnEncoder.LeftOut(column.name(), saved.text(key + "leftOut")));
      } else if (column.kind() == Column.Kind.NUMBER) {
        encoders.add(new NumberEncoder(column.name(), saved.number(key + "fill")));
      } else if (column.kind() == Column.Kind.TEXT) {
        String words = saved.text(key + "words");
        limits.claim(BYTES_PER_TEXT_COLUMN + 64 * words.chars().filter(c -> c == ' ').count());
        encoders.add(new WordEncoder(column.name(), List.of(words.split(" "))));
      } else {
        List<String> values = new ArrayList<>();
        for (int count = saved.integer(key + "values"); values.size() < count; ) {
          limits.claim(BYTES_PER_VALUE);
          values.add(saved.text(key + "value." + values.size()));
        }
        encoders.add(
            new CategoryEncoder(
                column.name(), values, saved.integer(key + "fill"), saved.integer(key + "rare")));
      }
    }
    return new TableEncoding(encoders);
  }
}
