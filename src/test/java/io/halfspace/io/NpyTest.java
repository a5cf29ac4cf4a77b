package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.optim.Optimizer;
import io.halfspace.storage.MappedStorage;
import io.halfspace.storage.NumberType;
import io.halfspace.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class NpyTest {
  @TempDir Path folder;

  /** A file with the given data, in hexadecimal as NumPy's {@code tobytes().hex()} prints it. */
  private Path file(String dtype, boolean fortran, String shape, String data) throws IOException {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
            .formatted(dtype, fortran ? "True" : "False", shape);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(
        ("\u0093NUMPY\2\0" + (char) header.length() + "\0\0\0" + header)
            .getBytes(StandardCharsets.ISO_8859_1));
    bytes.write(HexFormat.of().parseHex(data));
    return Files.write(Files.createTempFile(folder, "array", ".npy"), bytes.toByteArray());
  }

  @ParameterizedTest
  @CsvSource({
    "|b1, 0100, 1, 0",
    "|i1, ff02, -1, 2",
    "|u1, ff02, 255, 2",
    "<i2, feff0001, -2, 256",
    ">u2, fffe0001, 65534, 1",
    ">i4, fffffffe00000003, -2, 3",
    "<u4, ffffffff03000000, 4294967295, 3",
    "<i8, feffffffffffffff0300000000000000, -2, 3",
    ">u8, 80000000000000000000000000000003, 9223372036854775808, 3",
    "<f2, 00be0100, -1.5, 5.9604644775390625E-8",
    "<f4, 0000c03f000000c0, 1.5, -2",
    ">f4, 3fc00000c0000000, 1.5, -2",
    ">f8, 3fb999999999999ac000000000000000, 0.1, -2"
  })
  void readsEveryNumberType(String dtype, String data, double first, double second)
      throws IOException {
    for (boolean fortran : new boolean[] {false, true}) {
      Storage rows = Npy.readRows(file(dtype, fortran, "(1, 2)", data)).storage();
      assertThat(rows.row(0)).containsExactly(first, second);
      float[] narrow = new float[2];
      if (rows.readFloats(0, narrow, KernelChoice.forWork(0))) {
        assertThat(narrow).containsExactly((float) first, (float) second);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "<f2, 000000000000003c00c0ff7b",
    ">f2, 0000000000003c00c0007bff",
    ">f4, 0000000000000000000000003f800000c0000000477fe000"
  })
  void readsTheEndOfARowOfFloats(String dtype, String data) throws IOException {
    Storage rows = Npy.readRows(file(dtype, false, "(2, 3)", data)).storage();
    double[] end = {7, 7, 7};

    rows.read(1, 1, 2, end);

    assertThat(end).containsExactly(-2, 65504, 7);
  }

  @Test
  void flattensFortranOrderAsNumPyDoes() throws IOException {
    // np.arange(12, dtype='u1').reshape(2, 2, 3).tobytes('F')
    Rows rows = Npy.readRows(file("|u1", true, "(2, 2, 3)", "000603090107040a0208050b"));
    assertThat(Tables.numbers(rows))
        .isDeepEqualTo(new double[][] {{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}});
  }

  @Test
  void findsRowsInSubsetsOfSubsets() throws IOException {
    Path file = Files.write(folder.resolve("raw"), new byte[] {9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    try (FileChannel channel = FileChannel.open(file).position(1)) {
      Rows rows =
          Rows.of(MappedStorage.map(channel, 5, 2, NumberType.UINT8, ByteOrder.LITTLE_ENDIAN));
      assertThat(Tables.numbers(rows.subset(new int[] {4, 0, 3}).subset(new int[] {2, 0})))
          .isDeepEqualTo(new double[][] {{6, 7}, {8, 9}});
    }
  }

  @Test
  void readsLabelsOfEveryKind() throws IOException {
    Path x = file("|u1", false, "(2, 1)", "0102");
    assertThat(Npy.read(x, file("<f4", false, "(2, 1)", "00004040000080bf")).labels())
        .containsExactly(3, -1);
    assertThat(Npy.read(x, file("|b1", false, "(2,)", "0100"), Boolean.class).labels())
        .containsExactly(true, false);
    assertThat(Npy.read(x, file("|S2", false, "(2,)", "61006263"), String.class).labels())
        .containsExactly("a", "bc");
    Path text = file("<U1", false, "(2,)", "e900000000f60100");
    assertThat(Npy.read(x, text, String.class).labels()).containsExactly("é", "😀");
    assertThatThrownBy(() -> Npy.read(x, text)).hasMessageContaining("ask for String.class");
    Path huge = file(">i8", false, "(2,)", "7fffffffffffffff0000000000000001");
    assertThat(Npy.read(x, huge, Long.class).labels()).containsExactly(Long.MAX_VALUE, 1L);
    assertThatThrownBy(() -> Npy.read(x, huge)).hasMessageContaining("ask for Long.class");
    assertThatThrownBy(() -> Npy.read(x, file("<f2", false, "(2,)", "003c003e")))
        .hasMessageContaining("row 1 is 1.5");
    assertThatThrownBy(() -> Npy.read(x, file("|u1", false, "(1,)", "00")))
        .hasMessageContaining("1 labels");
    assertThatThrownBy(() -> Npy.read(x, file("|u1", false, "(2, 2)", "01000001")))
        .hasMessageContaining("argmax");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "|O; (1, 1); 00; pickled",
        "<c8; (1, 1); 0000000000000000; <c8",
        "|u1; (2,); 0000; reshape(-1, 1)",
        "|u1; (0, 2); ''; rows and columns",
        "|u1; (2, 2); 000000; truncated",
        "|u1; (1, 2); 000000; damaged",
        "<f8; (99999999999, 99999999999); 00; above the limit"
      })
  void refusesWhatIsNoMatrixOfNumbers(String dtype, String shape, String data, String cause) {
    assertThatThrownBy(() -> Npy.readRows(file(dtype, false, shape, data)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void mappedRowsTrainLikeArrays() throws IOException {
    Dataset<Integer> data = Samples.blobs(300, 20, 3, 1);
    Npy.write(data, folder.resolve("x.npy"), folder.resolve("y.npy"));
    Dataset<Integer> mapped = Npy.read(folder.resolve("x.npy"), folder.resolve("y.npy"));
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withEpochs(3));
    assertThat(trainer.fit(mapped).weights()).isDeepEqualTo(trainer.fit(data).weights());
  }

  @Test
  void trainingNamesANonFiniteValue() throws IOException {
    Rows rows = Npy.readRows(file("<f2", false, "(2, 2)", "003c003e003c007e"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Trainer.softmax().fit(Dataset.of(rows, new int[] {0, 1})))
        .withMessageContaining("Row 1, column 1 is NaN");
  }
}
