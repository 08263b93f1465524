package dev.trimtab.algorithms.green.forecast;

/** Carries the present departure from the usual day forward, fading as weather does. */
final class Weather {
  private Weather() {}

  static double[] sun(Course sun) {
    double lately = clearness(sun, 1);
    double today = clearness(sun, 12);
    double[] excess = new double[sun.size()];
    for (int step = sun.known(); step < excess.length; step++) {
      double lead = (step - sun.known() + 0.5) * sun.stepHours();
      excess[step] =
          sun.usual(step) * ((lately - today) * Math.exp(-lead / 8) + today * Math.exp(-lead / 36));
    }
    return sun.completed(excess);
  }

  static double[] level(Course course) {
    double[] excess = new double[course.size()];
    for (int step = Math.max(1, course.known());
        step < excess.length && course.known() > 0;
        step++) {
      double lead = (step - course.known() + 1) * course.stepHours();
      excess[step] = course.excess(course.known() - 1) * Math.exp(-lead / 20);
    }
    return course.completed(excess);
  }

  private static double clearness(Course sun, double memoryHours) {
    double fade = Math.exp(-sun.stepHours() / memoryHours);
    double excess = 0;
    double usual = 0;
    for (int step = 0; step < sun.known(); step++) {
      if (!Double.isNaN(sun.excess(step))) {
        excess = excess * fade + sun.excess(step);
        usual = usual * fade + sun.usual(step);
      }
    }
    return excess / (usual + 0.02);
  }
}
