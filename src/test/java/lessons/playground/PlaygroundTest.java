package lessons.playground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.score.Parameters;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import lessons.playground.Experiment.Point;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Works the board through its own buttons and mouse events, which need no display. */
@Tag("once")
class PlaygroundTest {
  private static void onBoard(Consumer<Board> actions) throws Exception {
    SwingUtilities.invokeAndWait(() -> actions.accept(new Board()));
  }

  private static void mouse(Board board, int kind, int button, double x, double y) {
    int column = (int) (Plane.SIDE / 2 + Plane.UNIT * x);
    int line = (int) (Plane.SIDE / 2 - Plane.UNIT * y);
    board.plane.dispatchEvent(
        new MouseEvent(board.plane, kind, 0, 0, column, line, 0, 0, 1, false, button));
  }

  @Test
  void aStepGoesDownTheGradientThatWasWorkedByHand() throws Exception {
    onBoard(board -> {
      Experiment experiment = board.experiment;
      experiment.points().clear();
      experiment.points().add(new Point(1, 2, 0));
      experiment.parameters().clear();
      board.weights.setValueAt(3.0, 1, 1);
      // The scores are (0, 3, 0), so the hinge is 4 + 1, and the penalty 0.01·3².
      assertThat(board.status.getText()).contains("5.000 + penalty 0.090 = 5.090", "0 of 1");

      board.controls.step.doClick(0);
      assertThat(experiment.parameters().flat())
          .containsExactly(
              new double[] {0.2, 0.4, 2.894, -0.2, -0.1, -0.2, 0.2, -0.1, -0.1}, within(1e-12));
    });
  }

  @Test
  void theMouseAddsDragsAndRemovesPoints() throws Exception {
    onBoard(board -> {
      List<Point> points = board.experiment.points();
      board.controls.newLabel.setSelectedItem("C");
      mouse(board, MouseEvent.MOUSE_PRESSED, MouseEvent.BUTTON1, 0, 0);
      assertThat(points).hasSize(10).endsWith(new Point(0, 0, 2));

      mouse(board, MouseEvent.MOUSE_PRESSED, MouseEvent.BUTTON1, 1, 0.8);
      mouse(board, MouseEvent.MOUSE_DRAGGED, MouseEvent.NOBUTTON, -9, 0.5);
      assertThat(points).hasSize(10).startsWith(new Point(-2, 0.5, 0));

      for (Point point : List.copyOf(points)) {
        mouse(board, MouseEvent.MOUSE_PRESSED, MouseEvent.BUTTON3, point.x(), point.y());
      }
      assertThat(points).as("the last point stays").containsExactly(new Point(0, 0, 2));
    });
  }

  @Test
  void everyLossSolvesTheRingsWithTheThirdFeatureOnly() throws Exception {
    onBoard(board -> {
      board.controls.points.setSelectedIndex(1);
      board.step(500);
      assertThat(board.experiment.pointsRight()).isLessThan(16);

      board.controls.curved.doClick(0);
      for (int loss = 0; loss < board.controls.loss.getItemCount(); loss++) {
        board.controls.loss.setSelectedIndex(loss);
        board.controls.reset.doClick(0);
        board.step(1000);
        assertThat(board.status.getText()).as("loss %d", loss).contains("24 of 24");
      }
    });
  }

  @Test
  void anExplosionStopsTheRunAndResetRecovers() throws Exception {
    onBoard(board -> {
      Parameters first = board.experiment.parameters().copy();
      board.controls.rate.setSelectedItem(10.0);
      board.controls.lambda.setSelectedItem(3.0);
      board.controls.run.doClick(0);
      board.step(1000);
      assertThat(board.status.getText()).contains("exploded");
      assertThat(board.controls.run.isSelected()).isFalse();

      board.controls.reset.doClick(0);
      assertThat(board.experiment.parameters().flat()).isEqualTo(first.flat());
    });
  }

  @Test
  void thePictureShowsEachRegionInTheColourOfItsClass() throws Exception {
    onBoard(board -> {
      board.step(100);
      BufferedImage picture = board.picture();
      // Class A lies at the top right and is blue; B lies at the top left and is red.
      int line = board.plane.getY() + Plane.SIDE / 4;
      int a = picture.getRGB(board.plane.getX() + Plane.SIDE - 5, line);
      int b = picture.getRGB(board.plane.getX() + 5, line);
      assertThat(a & 0xff).isGreaterThan((a >> 16 & 0xff) + 30);
      assertThat(b >> 16 & 0xff).isGreaterThan((b & 0xff) + 30);
    });
  }
}
