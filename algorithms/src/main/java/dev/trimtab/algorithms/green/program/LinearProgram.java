package dev.trimtab.algorithms.green.program;

import com.google.ortools.Loader;
import com.google.ortools.linearsolver.MPConstraintProto;
import com.google.ortools.linearsolver.MPModelProto;
import com.google.ortools.linearsolver.MPModelRequest;
import com.google.ortools.linearsolver.MPSolutionResponse;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPSolverResponseStatus;
import com.google.ortools.linearsolver.MPVariableProto;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A sum to make least, for GLOP. Variables and rows are known by their numbers. */
final class LinearProgram {
  static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  /** These programs are small and well scaled, and preparing one takes longer than solving it. */
  private static final String SETTINGS =
      "use_dual_simplex: true use_preprocessing: false use_scaling: false";

  private final MPModelProto.Builder model = MPModelProto.newBuilder();
  private final List<MPConstraintProto.Builder> rows = new ArrayList<>();

  record Solution(MPSolutionResponse response) {
    double value(int variable) {
      return response.getVariableValue(variable);
    }

    /** What the sum would fall by, if the row's bounds rose by one. */
    double worth(int row) {
      return -response.getDualValue(row);
    }
  }

  int variable(double least, double most, double cost) {
    model.addVariable(
        MPVariableProto.newBuilder()
            .setLowerBound(least)
            .setUpperBound(most)
            .setObjectiveCoefficient(cost)
            .build());
    return model.getVariableCount() - 1;
  }

  int row(double least, double most) {
    rows.add(MPConstraintProto.newBuilder().setLowerBound(least).setUpperBound(most));
    return rows.size() - 1;
  }

  /** A variable may be put into a row only once. */
  void put(int row, int variable, double factor) {
    rows.get(row).addVarIndex(variable).addCoefficient(factor);
  }

  /** Empty if the least sum is not found in so many steps. */
  Optional<Solution> solve(int steps) {
    Loader.loadNativeLibraries();
    rows.forEach(model::addConstraint);
    MPSolutionResponse response =
        MPSolver.solveWithProto(
            MPModelRequest.newBuilder()
                .setModel(model)
                .setSolverType(MPModelRequest.SolverType.GLOP_LINEAR_PROGRAMMING)
                .setSolverSpecificParameters(SETTINGS + " max_number_of_iterations: " + steps)
                .build());
    return response.getStatus() == MPSolverResponseStatus.MPSOLVER_OPTIMAL
        ? Optional.of(new Solution(response))
        : Optional.empty();
  }
}
