package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class MirroringTest {
  private static final ImageShape SHAPE = ImageShape.grey(3, 2);

  @Test
  void addsEachMirrorImageWithItsLabelAndWeight() {
    Rows bytes = Rows.ofImages(new byte[][] {{1, 2, 3, 4, 5, -1}, {0, 0, 7, 8, 0, 0}}, SHAPE);
    Rows doubles = Rows.of(new double[][] {bytes.row(0), bytes.row(1)}).asImages(SHAPE);
    for (Rows rows : List.of(bytes, doubles)) {
      Dataset<String> both =
          Mirroring.addTo(
              Dataset.of(rows, List.of("b", "a"))
                  .withRowWeights(new double[] {2, 3})
                  .withClasses(List.of("a", "b", "c")));
      assertThat(both.labels()).containsExactly("b", "a", "b", "a");
      assertThat(both.classes()).containsExactly("a", "b", "c");
      assertThat(both.rowWeights()).containsExactly(2, 3, 2, 3);
      assertThat(both.rows().schema().image()).contains(SHAPE);
      assertThat(both.rows().row(0)).containsExactly(1, 2, 3, 4, 5, 255);
      assertThat(both.rows().row(2)).containsExactly(3, 2, 1, 255, 5, 4);
      assertThat(both.range(3, 4).rows().row(0)).containsExactly(7, 0, 0, 0, 0, 8);
    }
  }

  @Test
  void rowsWithoutAShapeAreToldHowToGetOne() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mirroring.addTo(Samples.iris()))
        .withMessageContainingAll("needs images", "asImages");
  }
}
