package dev.trimtab.delegates.engine;

import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** An application that has the plugin, and a kind of plan of its own. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
class PluginHost {
  /** One cluster of shards, however many engines look at it. */
  static final ShardMoves SHARDS = new ShardMoves();

  @Bean
  ShardMoves shardMoves() {
    return SHARDS;
  }
}
