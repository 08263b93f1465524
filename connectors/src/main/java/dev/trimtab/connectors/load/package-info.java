/** Workers measure their own load, and tell the server what work it was for. */
package dev.trimtab.connectors.load;
