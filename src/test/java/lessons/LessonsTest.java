package lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each lesson, and checks the point that it makes. */
@Tag("once")
class LessonsTest {
  private static final String[] DIGITS = {};

  private final PrintStream console = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeEach
  void listen() {
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
  }

  @AfterEach
  void stopListening() {
    System.setOut(console);
  }

  /** The lesson explained itself in text that any console shows, and saved these pictures. */
  private void assertTaught(String... pictures) throws IOException {
    List<String> lines = printed.toString(StandardCharsets.UTF_8).lines().toList();
    assertThat(lines)
        .filteredOn(line -> !line.startsWith("Saved "))
        .hasSizeGreaterThan(4)
        .allMatch(line -> line.matches("[ -~]*") && !line.contains("NaN"));
    for (String name : pictures) {
      Path file = Classroom.PICTURES.resolve(name + ".png");
      assertThat(lines).contains("Saved " + file.toAbsolutePath());
      assertThat(ImageIO.read(file.toFile()).getWidth()).isGreaterThan(400);
    }
  }

  private String text() {
    return printed.toString(StandardCharsets.UTF_8);
  }

  /** Each number that was printed right after a match of the pattern. */
  private double[] after(String pattern) {
    double[] numbers =
        Pattern.compile(pattern + " *(-?\\d+(\\.\\d+)?(e[-+]\\d+)?)")
            .matcher(text())
            .results()
            .mapToDouble(match -> Double.parseDouble(match.group(1)))
            .toArray();
    assertThat(numbers).as("numbers after '%s' in%n%s", pattern, text()).isNotEmpty();
    return numbers;
  }

  private double number(String pattern) {
    return after(pattern)[0];
  }

  @Test
  void aLinearModelIsNearlyAsGoodAsNeighboursAndDoesNotGrow() throws IOException {
    Lesson01NearestNeighbours.main(DIGITS);
    assertThat(number("k = +1:")).isGreaterThan(97).isGreaterThan(number("k = 100:") + 3);
    assertThat(number("Nearest neighbours:")).isGreaterThan(97);
    assertThat(number("Linear:")).isGreaterThan(94);
    assertThat(text()).contains("of 1150 training images", "keeps 73,600", "keeps 650");
    assertTaught("01-nearest-neighbours");
  }

  @Test
  void theScoreFunctionIsALineAndThePenaltyReachesAnAugmentedBias() throws IOException {
    Lesson02ScoreFunction.main(DIGITS);
    assertThat(text())
        .contains(
            "by hand:      (-96.800, 437.900, 60.750)",
            "classifier: (-96.800, 437.900, 60.750). The highest wins: dog.");
    assertThat(after("lambda = +\\d+:")).containsExactly(0.75, 0.75);
    assertThat(after("with a bias,")).containsExactly(0.75, 0.5);
    assertTaught("02-boundaries", "02-templates");
  }

  @Test
  void theHingeGivesTheWorkedNumbers() throws IOException {
    Lesson03Hinge.main(DIGITS);
    assertThat(text())
        .containsSubsequence(
            "(2.900, 0.000, 12.900)",
            "(8.410, 0.000, 83.250)",
            "(4.900, 0.100, 16.900)",
            "(3.900, 1.000, 13.900)",
            "(1.450, 0.000, 6.450)",
            "cost 8.7",
            "With 10 classes the loss is 9.0");
    assertThat(after("has the loss")).containsExactly(0.25, 0, 0);
    assertTaught("03-hinge");
  }

  @Test
  void theSoftmaxIsNeverSatisfiedAndFlattensWithLambda() throws IOException {
    Lesson04Softmax.main(DIGITS);
    assertThat(text()).contains("(0.705, 0.035, 0.259)", "The loss is 2.3026");
    assertThat(after("hinge")).containsExactly(0, 0, 0, 0.1);
    // ln(1 + 2/e²), ln(1 + 2/e^2.5), ln(1 + 2/e) and ln(1 + e^−0.9 + e^−9)
    assertThat(after(", softmax")).containsExactly(0.240, 0.152, 0.551, 0.341);
    double[] confidence = after("mean top probability");
    assertThat(confidence).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(confidence[4]).isLessThan(0.15);
    assertTaught("04-softmax");
  }

  @Test
  void aPenaltyCuresOverfittingAndL1GivesZeros() throws IOException {
    Lesson05Regularization.main(DIGITS);
    double[] train = after(": training");
    double[] test = after(", test");
    assertThat(train[0]).isGreaterThan(test[0] + 20).isGreaterThan(train[3] + 10);
    assertThat(test[3]).isGreaterThan(test[0] + 8);
    assertThat(text()).contains("1.00 for the first and 0.25 for the second");
    assertThat(number("exactly 0:")).isGreaterThan(60);
    assertThat(number("under L1, and")).isLessThan(10);
    assertTaught("05-overfitting", "05-templates");
  }

  @Test
  void theGradientBeatsGuessingAndTheCheckCatchesTheBug() throws IOException {
    Lesson06FindingW.main(DIGITS);
    assertThat(number("guesses: loss"))
        .isStrictlyBetween(10 * number("gradient: loss"), Math.log(10));
    assertThat(number("differ by at most")).isStrictlyBetween(0.0, 1e-8);
    assertThat(text()).containsSubsequence("1280 passes", "check passed", "planted", "FAILED");
    assertTaught("06-finding-w");
  }

  @Test
  void theLoopByHandMatchesTheTrainerAndTooHighARateExplodes() throws IOException {
    Lesson07GradientDescent.main(DIGITS);
    assertThat(number("at step 100:")).isCloseTo(number("own loop,"), within(1.5e-5));
    // Too low, good, too high, and too high but falling.
    double[] loss = after("  loss");
    assertThat(Math.min(loss[0], loss[2])).isGreaterThan(1.3 * loss[1]);
    assertThat(loss[3]).isLessThan(1.02 * loss[1]);
    assertThat(after("it rose in")).startsWith(0, 0);
    assertThat(number("explodes from 2.3 to")).isGreaterThan(1e10);
    assertThat(text()).contains("Trainer stops such a run");
    assertThat(number("Its loss rose in")).isGreaterThan(25);
    assertThat(number("random weights it goes from \\S+ to")).isGreaterThan(Math.log(10));
    assertThat(number("less the mean image")).isGreaterThan(5 * number("as they are"));
    assertTaught("07-rates", "07-batches-and-starts");
  }

  @Test
  void crossValidationFindsALambdaThatTestsWell() throws IOException {
    Lesson08CrossValidation.main(DIGITS);
    assertThat(number("The chosen lambda,")).isBetween(0.01, 1.0);
    assertThat(number("chosen lambda, \\S+:")).isGreaterThan(number("The weakest:") + 8);
    assertTaught("08-cross-validation", "08-misclassified");
  }

  @Test
  void featuresSeparateWhatPixelsCannot() throws IOException {
    Lesson09Features.main(DIGITS);
    assertThat(number("a line gets")).isLessThan(70);
    assertThat(number("radius and angle")).isEqualTo(100);
    assertThat(Stream.of("histogram", "pixels", "HOG", "visual words").map(this::number))
        .isSorted();
    assertThat(Math.min(number("HOG"), number("SIFT"))).isGreaterThan(number("pixels") + 20);
    assertTaught("09-ring", "09-hog", "09-sift", "09-visual-words");
  }

  @Test
  void plugInsOfOnesOwnTrainAndSmoothnessHelpsOnGrain() throws IOException {
    Lesson10YourOwn.main(DIGITS);
    assertThat(Stream.of("built-in parts", "our loss", "our score function").map(this::number))
        .allMatch(percent -> percent > 90);
    assertThat(number("With our regularizer:")).isGreaterThan(number("L2 alone:") + 3);
    assertTaught("10-smooth-templates");
  }

  @Test
  void curvesBeatLinesAndPairsBeatCurves() throws IOException {
    Lesson11Curves.main(DIGITS);
    double byCurves = number("A curve for each column");
    assertThat(byCurves).isGreaterThan(number("A weight for each column") + 10);
    assertThat(number("pairs that help")).isGreaterThan(byCurves + 2);
    assertThat(text())
        .containsPattern("log-odds:\\s+hour")
        .containsPattern("moon phase +\\S+\\s+The strongest pair is day with hour");
    assertTaught("11-curves", "11-pair");
  }

  @Test
  void theAssignmentSearchesThreeGrids() throws IOException {
    Assignment1.main(DIGITS);
    assertThat(after("gets")).hasSize(3);
    assertThat(Arrays.stream(after("gets"))).allMatch(percent -> percent > 93);
    assertThat(text().lines().filter(line -> line.startsWith("9 "))).hasSize(3);
    assertTaught("assignment-data", "assignment-curves", "assignment-templates");
  }

  @Test
  void aGapThatChanceExplainsIsNotCalledAWin() {
    // Two standard errors of the gap are 0.139 on 100 images, and 0.044 on 1,000.
    Classroom.compare("A", 0.55, "B", 0.45, 100);
    Classroom.compare("A", 0.55, "B", 0.45, 1000);
    Classroom.compare("A", 0.45, "B", 0.55, 1000);
    Classroom.compare("A", 1, "B", 1, 10);
    assertThat(text())
        .containsSubsequence("too close", "first is clearly", "second is clearly", "too close");
  }

  @Test
  void aLessonTakesAFolderOfImagesOrCifar10(@TempDir Path folder) throws IOException {
    for (int i = 0; i < 10; i++) {
      Path file =
          Files.createDirectories(folder.resolve(i % 2 == 0 ? "cat" : "dog")).resolve(i + ".png");
      ImageIO.write(new BufferedImage(5, 7, BufferedImage.TYPE_INT_RGB), "png", file.toFile());
    }
    String[] args = {folder.toString()};
    assertThat(Classroom.images(args).test().labels()).containsExactly("cat", "dog");

    Files.writeString(folder.resolve("batches.meta.txt"), "airplane\nb\nc\nd\ne\nf\ng\nh\ni\nj\n");
    for (int batch = 0; batch <= 5; batch++) {
      Files.write(
          folder.resolve(batch == 0 ? "test_batch.bin" : "data_batch_" + batch + ".bin"),
          new byte[3073]);
    }
    assertThat(Classroom.images(args).train().labels()).hasSize(5).containsOnly("airplane");
  }
}
