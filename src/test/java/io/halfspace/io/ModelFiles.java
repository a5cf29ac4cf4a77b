package io.halfspace.io;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.optim.Optimizer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Model files in memory, and ways to change them. */
final class ModelFiles {
  private ModelFiles() {}

  /** A small model of a table with every kind of column. */
  static Classifier<String> ofTable() {
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      records.add(
          Map.of(
              "size = x",
              i * 0.1,
              "land\n",
              List.of("Österreich", "#1 a:b\\", "日本😀").get(i % 3),
              "note",
              i % 2 == 0 ? "win $ now" : "see you",
              "name",
              "Person " + i,
              "y",
              i % 2 == 0 ? "spam\n" : " hām😀"));
    }
    return Trainer.softmax()
        .withOptimizer(Optimizer.sgd().withEpochs(3))
        .fit(Dataset.ofRecords(records, "y", new Column("note", Column.Kind.TEXT)));
  }

  static byte[] bytes(Classifier<?> model) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ModelFile.save(model, out);
    return out.toByteArray();
  }

  static <L> Classifier<L> load(byte[] file, Class<L> labelType) throws IOException {
    return ModelFile.load(new ByteArrayInputStream(file), labelType);
  }

  /** A sound zip in which each entry, as one character a byte, has been through the function. */
  static byte[] edited(byte[] file, BiFunction<String, String, String> edit) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(file));
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        String content = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        out.write(edit.apply(entry.getName(), content).getBytes(StandardCharsets.ISO_8859_1));
      }
    }
    return bytes.toByteArray();
  }
}
