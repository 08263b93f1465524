package dev.trimtab.algorithms.green.model;

import java.util.List;

/**
 * What a method decided.
 *
 * @param bookings one for each waiting job that the cluster is large enough for, in their order
 * @param orders one for each slot
 * @param comingJobs for each slot, the mean processors left for jobs that are yet to come
 */
@SuppressWarnings("ArrayRecordComponent")
public record Timetable(List<Booking> bookings, List<BatteryOrder> orders, double[] comingJobs) {}
