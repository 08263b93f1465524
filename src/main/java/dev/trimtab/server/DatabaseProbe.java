package dev.trimtab.server;

import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Reading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.autoconfigure.jdbc.DataSourceProperties;

/** Tries the data folder and the database, and creates neither. */
record DatabaseProbe(Path data, DataSourceProperties database) implements ProbeSource {
  private static final String H2_NOT_FOUND = "90146";
  private static final String H2_READ_ONLY = ";IFEXISTS=TRUE;ACCESS_MODE_DATA=r;TRACE_LEVEL_FILE=0";

  @Override
  public List<Probe> probes() {
    return List.of(
        new Probe(Optional.empty(), "data folder", this::folder),
        new Probe(Optional.empty(), "database", this::connect));
  }

  private Reading folder() {
    Path existing = data.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      return Reading.down(existing + " is no folder that you can write to. Choose another --data.");
    }
    return Reading.up(Files.exists(data) ? data.toString() : "The first start makes " + data);
  }

  private Reading connect() {
    String url = database.getUrl();
    try (Connection connection =
        DriverManager.getConnection(
            url.startsWith("jdbc:h2:") ? url + H2_READ_ONLY : url,
            database.getUsername(),
            database.getPassword())) {
      DatabaseMetaData about = connection.getMetaData();
      return Reading.up(about.getDatabaseProductName() + " " + about.getDatabaseProductVersion());
    } catch (SQLException e) {
      return switch (String.valueOf(e.getSQLState())) {
        case H2_NOT_FOUND -> Reading.up("The first start makes it.");
        case StartFailures.H2_FILE_IN_USE -> Reading.up("Not opened: a server is using it.");
        default -> Reading.down("Check spring.datasource: " + e.getMessage());
      };
    }
  }
}
