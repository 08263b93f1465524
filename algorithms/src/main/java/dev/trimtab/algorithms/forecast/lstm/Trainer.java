package dev.trimtab.algorithms.forecast.lstm;

import dev.trimtab.algorithms.forecast.lstm.Examples.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.openblas.global.openblas;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.WorkspaceMode;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.common.config.ND4JSystemProperties;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;
import org.nd4j.linalg.schedule.ISchedule;
import org.nd4j.linalg.schedule.ScheduleType;
import org.nd4j.linalg.schedule.SigmoidSchedule;
import org.nd4j.nativeblas.NativeOpsHolder;

/**
 * Trains the LSTMs in Deeplearning4j. No other class touches it, so that its natives load only when
 * they are needed.
 *
 * <p>The networks learn together, on the error of their sum. A single mode has no true next value
 * to learn from: one more sample changes the whole decomposition. Trained apart, as in the paper,
 * they had about 40% more error on real CPU load.
 *
 * <p>The error is absolute, where the paper's is squared. Squares teach the mean, which on a spiky
 * load lies above nearly every sample.
 */
final class Trainer {
  private static final int UNITS = 12;
  private static final double LEARNING_RATE = 0.04;
  private static final String SUM = "sum";

  static {
    System.setProperty(ND4JSystemProperties.ND4J_IGNORE_AVX, "true");
    CrashReportingUtil.crashDumpsEnabled(false);
  }

  private final Reading reading;
  private final ComputationGraph graph;

  Trainer(Reading reading, Budget budget) {
    this.reading = reading;
    useOneThread();
    GraphBuilder layout =
        new NeuralNetConfiguration.Builder()
            .seed(budget.seed())
            .weightInit(WeightInit.XAVIER)
            .updater(new Adam(learningRate(budget.steps())))
            .trainingWorkspaceMode(WorkspaceMode.NONE)
            .graphBuilder();
    String[] networks =
        IntStream.range(0, reading.parts()).mapToObj(Trainer::network).toArray(String[]::new);
    for (String network : networks) {
      LSTM lstm =
          new LSTM.Builder().nIn(reading.inputs()).nOut(UNITS).activation(Activation.TANH).build();
      layout.addInputs(network + "-input");
      layout.addLayer(network, new LastTimeStep(lstm), network + "-input");
    }
    graph = new ComputationGraph(layout.addLayer(SUM, sum(), networks).setOutputs(SUM).build());
    graph.init();
  }

  void fit(List<Example> batch) {
    INDArray next = Nd4j.create(batch.stream().map(Example::next).toArray(float[][]::new));
    graph.fit(inputs(batch.stream().map(Example::window).toList()), new INDArray[] {next});
  }

  /** Deeplearning4j's own answer, which the plain Java must match. */
  float[] outputs(Window window) {
    return graph.outputSingle(inputs(List.of(window))).toFloatVector();
  }

  LstmForecaster trained() {
    return new LstmForecaster(
        reading, IntStream.range(0, reading.parts()).mapToObj(this::export).toList());
  }

  private Lstm export(int part) {
    var layer = graph.getLayer(network(part));
    float[][] allOutputWeights = graph.getLayer(SUM).getParam("W").toFloatMatrix();
    return new Lstm(
        layer.getParam("W").toFloatMatrix(),
        layer.getParam("RW").toFloatMatrix(),
        layer.getParam("b").toFloatVector(),
        Arrays.copyOfRange(allOutputWeights, part * UNITS, (part + 1) * UNITS));
  }

  /** Falls smoothly, through half at three quarters of the way, so that the weights settle. */
  private static ISchedule learningRate(long updates) {
    return new SigmoidSchedule(
        ScheduleType.ITERATION, LEARNING_RATE, -10.0 / updates, (int) (0.75 * updates));
  }

  /** Starts at zero, so that an untrained model forecasts the last value. */
  private OutputLayer sum() {
    return new OutputLayer.Builder(LossFunction.L1)
        .nIn(reading.parts() * UNITS)
        .nOut(LstmForecaster.AHEAD)
        .activation(Activation.IDENTITY)
        .weightInit(WeightInit.ZERO)
        .hasBias(false)
        .build();
  }

  private INDArray[] inputs(List<Window> windows) {
    return IntStream.range(0, reading.parts())
        .mapToObj(part -> inputs(windows, part))
        .toArray(INDArray[]::new);
  }

  /** By window, input and time. */
  private INDArray inputs(List<Window> windows, int part) {
    int inputs = reading.inputs();
    float[] flat = new float[windows.size() * inputs * Window.LENGTH];
    int next = 0;
    for (Window window : windows) {
      System.arraycopy(window.part(part), 0, flat, next, Window.LENGTH);
      next += Window.LENGTH;
      for (float steady : window.context()) {
        Arrays.fill(flat, next, next + Window.LENGTH, steady);
        next += Window.LENGTH;
      }
    }
    return Nd4j.create(flat, new long[] {windows.size(), inputs, Window.LENGTH}, 'c');
  }

  private static String network(int part) {
    return "part" + part;
  }

  /** More threads are no faster on networks this small, and cost many times the CPU. */
  private static void useOneThread() {
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
    openblas.blas_set_num_threads(1);
  }
}
