import temml from "temml";
import type { Plugin } from "vite";

/** Replaces each tex`...` in the page's source with its MathML. A formula that does not parse fails the build. */
export function typesetFormulas(): Plugin {
  return {
    name: "credence:tex",
    enforce: "pre",
    transform: {
      filter: { id: /\.tsx?$/, code: "tex`" },
      handler: (code) => ({
        code: code.replace(/(?<=[{(=:,?>]\s*)tex`([^`]*)`/g, (_, source: string) =>
          JSON.stringify(temml.renderToString(source, { throwOnError: true, wrap: "none" })),
        ),
        map: null,
      }),
    },
  };
}
