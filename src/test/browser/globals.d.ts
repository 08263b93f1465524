// What pages get from plain script tags.
declare const uPlot: typeof import('uplot');
