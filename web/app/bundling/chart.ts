import type { Plugin } from "vite";

/** Two property reads in Chart.js look like side effects to the bundler, and keep three unused scales in the page. */
export function shakeChartScales(): Plugin {
  return {
    name: "credence:chart",
    transform: {
      filter: { id: /chart\.js\/dist\/chart\.js$/ },
      handler: (code) => ({
        code: code.replace(/Ticks\.formatters\.numeric|TimeScale\.defaults/g, "/* @__PURE__ */ (() => $&)()"),
        map: null,
      }),
    },
  };
}
