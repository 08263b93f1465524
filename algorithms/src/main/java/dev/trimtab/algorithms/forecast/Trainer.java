package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.forecast.Examples.Example;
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
 * to learn from: one more sample changes the whole decomposition.
 */
final class Trainer {
  private static final int UNITS = 12;
  private static final double LEARNING_RATE = 0.04;
  private static final String SUM = "sum";

  static {
    System.setProperty(ND4JSystemProperties.ND4J_IGNORE_AVX, "true");
    CrashReportingUtil.crashDumpsEnabled(false);
  }

  private final ComputationGraph graph;

  Trainer(long seed, int updates) {
    useOneThread();
    GraphBuilder layout =
        new NeuralNetConfiguration.Builder()
            .seed(seed)
            .weightInit(WeightInit.XAVIER)
            .updater(new Adam(learningRate(updates)))
            .trainingWorkspaceMode(WorkspaceMode.NONE)
            .graphBuilder();
    String[] networks =
        IntStream.range(0, Window.PARTS).mapToObj(Trainer::network).toArray(String[]::new);
    for (String network : networks) {
      LSTM lstm = new LSTM.Builder().nIn(1).nOut(UNITS).activation(Activation.TANH).build();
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

  EmdLstm trained() {
    return new EmdLstm(IntStream.range(0, Window.PARTS).mapToObj(this::export).toList());
  }

  private Lstm export(int part) {
    var layer = graph.getLayer(network(part));
    float[][] allOutputWeights = graph.getLayer(SUM).getParam("W").toFloatMatrix();
    return new Lstm(
        layer.getParam("W").toFloatVector(),
        layer.getParam("RW").toFloatMatrix(),
        layer.getParam("b").toFloatVector(),
        Arrays.copyOfRange(allOutputWeights, part * UNITS, (part + 1) * UNITS));
  }

  /** Falls smoothly, through half at three quarters of the way, so that the weights settle. */
  private static ISchedule learningRate(int updates) {
    return new SigmoidSchedule(
        ScheduleType.ITERATION, LEARNING_RATE, -10.0 / updates, (int) (0.75 * updates));
  }

  /** Starts at zero, so that an untrained model forecasts the last value. */
  private static OutputLayer sum() {
    return new OutputLayer.Builder(LossFunction.MSE)
        .nIn(Window.PARTS * UNITS)
        .nOut(EmdLstm.AHEAD)
        .activation(Activation.IDENTITY)
        .weightInit(WeightInit.ZERO)
        .hasBias(false)
        .build();
  }

  private static INDArray[] inputs(List<Window> windows) {
    return IntStream.range(0, Window.PARTS)
        .mapToObj(part -> windows.stream().map(one -> one.part(part)).toArray(float[][]::new))
        .map(rows -> Nd4j.create(rows).reshape(rows.length, 1, Window.LENGTH))
        .toArray(INDArray[]::new);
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
