package lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Split;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each lesson, and checks the point that it makes. */
@Tag("once")
class LessonsTest {
  private static final Offset<Double> EXACT = within(1e-9);

  private final PrintStream console = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private static Split<String> digits() throws IOException {
    return Classroom.images(new String[0]);
  }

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

  @Test
  void aLinearModelIsNearlyAsGoodAsNeighboursAndDoesNotGrow() throws IOException {
    var found = Lesson01NearestNeighbours.run(digits());
    assertThat(found.linear()).allMatch(result -> result.numbersKept() == 650);
    assertThat(found.neighbours().get(2).numbersKept()).isEqualTo(64 * digits().train().size());
    assertThat(found.neighbours().get(2).accuracy()).isGreaterThan(0.97);
    assertThat(found.linear().get(2).accuracy()).isGreaterThan(0.94);
    assertTaught("01-nearest-neighbours");
  }

  @Test
  void theScoreFunctionIsALineAndThePenaltyReachesAnAugmentedBias() throws IOException {
    var found = Lesson02ScoreFunction.run(digits());
    assertThat(found.byHand())
        .containsExactly(new double[] {-96.8, 437.9, 60.75}, EXACT)
        .containsExactly(found.byLibrary(), EXACT);
    assertThat(found.lines())
        .extracting(line -> line.predict(new double[] {-1, 2}))
        .containsExactly("cat", "dog", "cat");
    assertThat(found.ownBias()).containsExactly(new double[] {0.75, 0.75}, within(0.005));
    assertThat(found.biasTrick()).containsExactly(new double[] {0.75, 0.5}, within(0.005));
    assertThat(found.centredLoss()).isLessThan(0.7 * found.rawLoss());
    assertTaught("02-boundaries", "02-templates");
  }

  @Test
  void theHingeGivesTheWorkedNumbers() throws IOException {
    var found = Lesson03Hinge.run(digits());
    assertThat(found.hinge()).containsExactly(new double[] {2.9, 0, 12.9}, EXACT);
    assertThat(found.squared()).containsExactly(new double[] {8.41, 0, 83.25}, EXACT);
    assertThat(found.wideMargin()[1]).isCloseTo(0.1, EXACT);
    assertThat(found.trueClassCounted()).containsExactly(new double[] {3.9, 1, 13.9}, EXACT);
    assertThat(found.mean()).containsExactly(new double[] {1.45, 0, 6.45}, EXACT);
    assertThat(found.scaledUp()).isCloseTo(3 * 2.9, EXACT);
    assertThat(found.atZero()).isEqualTo(9);
    assertThat(found.byScale()).containsExactly(0.25, 0, 0);
    assertTaught("03-hinge");
  }

  @Test
  void theSoftmaxIsNeverSatisfiedAndFlattensWithLambda() throws IOException {
    var found = Lesson04Softmax.run(digits());
    assertThat(found.probabilities())
        .containsExactly(new double[] {0.7054, 0.0351, 0.2595}, within(5e-5));
    assertThat(found.initialLoss()).isCloseTo(Math.log(10), EXACT);
    assertThat(found.hinge()).containsExactly(0, 0);
    assertThat(found.softmax()[1]).isPositive().isLessThan(found.softmax()[0]);
    assertThat(found.confidence()).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(found.confidence()[4]).isLessThan(0.15);
    assertThat(found.hingeOfTwo()[0]).isLessThan(found.hingeOfTwo()[1]);
    assertThat(found.softmaxOfTwo()[0]).isGreaterThan(found.softmaxOfTwo()[1]);
    assertTaught("04-softmax");
  }

  @Test
  void aPenaltyCuresOverfittingAndL1GivesZeros() throws IOException {
    var found = Lesson05Regularization.run(digits());
    assertThat(found.train()[0])
        .isGreaterThan(found.test()[0] + 20)
        .isGreaterThan(found.train()[3] + 10);
    assertThat(found.test()[3]).isGreaterThan(found.test()[0] + 8);
    assertThat(new double[] {found.onePixel(), found.spread()}).containsExactly(1, 0.25);
    assertThat(found.zerosOfL1()).isGreaterThan(0.6);
    assertThat(found.zerosOfL2()).isLessThan(0.1);
    assertTaught("05-overfitting", "05-templates");
  }

  @Test
  void theGradientBeatsGuessingAndTheCheckCatchesTheBug() throws IOException {
    var found = Lesson06FindingW.run(digits());
    assertThat(found.guessed()).isStrictlyBetween(10 * found.descended(), Math.log(10));
    assertThat(found.largestDifference()).isStrictlyBetween(0.0, 1e-8);
    assertThat(found.evaluations()).isEqualTo(2 * 640);
    assertThat(found.right().passed()).isTrue();
    assertThat(found.buggy().passed()).isFalse();
    assertTaught("06-finding-w");
  }

  @Test
  void theLoopByHandMatchesTheTrainer() throws IOException {
    var found = Lesson07GradientDescent.run(digits());
    assertThat(found.byHand()).containsExactly(found.fullBatch(), within(1e-5));
    assertThat(found.fullBatch()).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(
            IntStream.range(1, 100)
                .filter(step -> found.miniBatch()[step] > found.miniBatch()[step - 1])
                .count())
        .isGreaterThan(25);
    Map<String, Double> loss = found.byRate();
    assertThat(Math.min(loss.get("too low"), loss.get("too high")))
        .isGreaterThan(1.3 * loss.get("good"));
    assertThat(loss.get("decayed")).isLessThan(1.02 * loss.get("good"));
    assertThat(found.badStart()[99]).isGreaterThan(found.fullBatch()[0]);
    assertTaught("07-gradient-descent");
  }

  @Test
  void crossValidationFindsALambdaThatTestsWell() throws IOException {
    var found = Lesson08CrossValidation.run(digits());
    assertThat(found.path().lambda()).isBetween(0.01, 1.0);
    assertThat(found.chosen()).isGreaterThan(found.weakest() + 0.08);
    assertTaught("08-cross-validation", "08-misclassified");
  }

  @Test
  void featuresSeparateWhatPixelsCannot() throws IOException {
    var found = Lesson09Features.run(Lesson09Features.scatteredDigits());
    assertThat(found.ringByLine()).isLessThan(0.7);
    assertThat(found.ringInPolar()).isEqualTo(1);
    assertThat(Stream.of("histogram", "pixels", "HOG", "visual words").map(found.byFeatures()::get))
        .isSorted();
    assertThat(found.byFeatures().get("HOG")).isGreaterThan(found.byFeatures().get("pixels") + 0.2);
    assertTaught("09-ring", "09-visual-words");
  }

  @Test
  void plugInsOfOnesOwnTrain() throws IOException {
    var found = Lesson10YourOwn.run(digits());
    assertThat(found.accuracy().values()).hasSize(4).allMatch(accuracy -> accuracy > 0.9);
    assertThat(found.roughnessOfSmooth()).isLessThan(0.7 * found.roughnessOfL2());
    assertTaught("10-smooth-templates");
  }

  @Test
  void curvesBeatLinesAndPairsBeatCurves() throws IOException {
    var found = Lesson11Curves.run();
    assertThat(found.byCurves()).isGreaterThan(found.byLines() + 0.1);
    assertThat(found.byPairs()).isGreaterThan(found.byCurves() + 0.02);
    assertThat(found.columns()).startsWith("hour").endsWith("moon phase");
    assertThat(found.pair()).hasToString("day × hour");
    assertTaught("11-curves", "11-pair");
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
