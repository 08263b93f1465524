/**
 * A forecasting model's life on the server: trained apart from planning, stored, and watched for
 * drift.
 */
package dev.trimtab.delegates.models;
