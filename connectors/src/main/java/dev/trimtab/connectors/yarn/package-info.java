/** Hadoop YARN, through its ResourceManager's REST API. */
package dev.trimtab.connectors.yarn;
