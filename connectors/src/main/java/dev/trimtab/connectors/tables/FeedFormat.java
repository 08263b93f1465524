package dev.trimtab.connectors.tables;

import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/**
 * What a site file says of a feed's table. What is empty has to be plain from the table.
 *
 * @param where by heading, the text that a row must have to count
 * @param currency the only one that prices may be in
 * @param installedKw the peak of the panels whose output a solar feed gives
 * @param fee is added to the price of a kWh
 */
public record FeedFormat(
    FeedKind kind,
    Optional<String> column,
    Optional<String> timeColumn,
    Optional<FeedKind.Measure> unit,
    Optional<ZoneId> zone,
    Map<String, String> where,
    String currency,
    double installedKw,
    double fee) {}
