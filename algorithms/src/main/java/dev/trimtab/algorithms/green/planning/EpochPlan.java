package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.model.Balance;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.plan.Skip;
import java.util.List;
import java.util.Optional;

/**
 * A timetable, beside running every job at once.
 *
 * @param late by the job's id, each deadline that cannot be met, and why
 * @param whyAtOnce set if nothing is shifted because a feed is stale or missing
 */
public record EpochPlan(
    Epoch epoch,
    Outlook outlook,
    Timetable timetable,
    Balance balance,
    Timetable atOnce,
    Balance atOnceBalance,
    List<Skip> late,
    Optional<String> whyAtOnce) {}
