package io.halfspace.internal;

import static io.halfspace.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class GroupsTest {
  @Test
  void wholeGroupsAreHeldOutInAboutTheShareAskedOfEachClass() {
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      List<Integer> groups = random.ints(600, 0, 120).boxed().toList();
      int[] classes = groups.stream().mapToInt(group -> group % 2).toArray();
      double fraction = 0.1 + 0.8 * random.nextDouble();
      boolean[] held = new Groups(groups, classes, trial).holdOut(fraction);
      assertThat(IntStream.range(0, 600))
          .allMatch(row -> held[row] == held[groups.indexOf(groups.get(row))]);
      for (int label : new int[] {0, 1}) {
        assertThat(
                IntStream.range(0, 600)
                    .filter(row -> classes[row] == label)
                    .map(row -> held[row] ? 1 : 0)
                    .average()
                    .orElseThrow())
            .isCloseTo(fraction, within(0.02));
      }
    }
  }

  @Test
  void oneGroupIsHeldOutAtLeastAndEveryClassKeepsARow() {
    Groups groups = new Groups(List.of("a", "a", "b", "c"), new int[] {0, 1, 0, 2}, 1);
    assertThat(groups.holdOut(0.01)).containsExactly(false, false, true, false);
    assertThat(groups.holdOut(0.99)).containsExactly(false, false, true, false);
    assertRefused(
        () -> new Groups(List.of("a", "b"), new int[] {0, 1}, 1).holdOut(0.5),
        "None of the 2 groups");
  }
}
