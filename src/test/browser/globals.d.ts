// The server maps forms/uplot/ to uPlot's WebJar.
declare module '*/uPlot.esm.js' {
  import uPlot = require('uplot');
  export default uPlot;
}
