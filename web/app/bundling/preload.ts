import type { HtmlTagDescriptor, Plugin, Rolldown } from "vite";

const LANDING_VIEW = "studies/prior/Study.tsx";
const LANDING_DATA = /\/iris-.*\.npz$/;
const WORKER = /\/library\.worker-.*\.js$/;
/** A script's static imports, and the regression module with its wasm. */
const NEEDED_AT_ONCE = /(?<=from"\.\/)[^"]+|regression-[\w-]+\.(?:js|wasm)/g;

/** A worker's scripts reach the bundle as plain assets, so what they need has to be read from their text. */
function withNeeds(file: string, bundle: Rolldown.OutputBundle): string[] {
  const output = bundle[file];
  const text = output?.type === "asset" && file.endsWith(".js") ? Buffer.from(output.source).toString() : "";
  const needs = (text.match(NEEDED_AT_ONCE) ?? []).map((name) => `assets/${name}`);
  return [file, ...needs.filter((need) => !WORKER.test(need)).flatMap((need) => withNeeds(need, bundle))];
}

/** Names everything the first answer needs in the HTML, so that no download waits for another to ask for it. */
export function preloadFirstAnswer(): Plugin {
  const link = (file: string, attrs: HtmlTagDescriptor["attrs"]): HtmlTagDescriptor => ({
    tag: "link",
    attrs: { ...attrs, href: `./${file}` },
    injectTo: "head",
  });
  return {
    name: "credence:preload",
    transformIndexHtml(html, { bundle = {} }) {
      const files = Object.keys(bundle);
      const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
      const scripts = chunks
        .filter(({ facadeModuleId }) => facadeModuleId?.endsWith(LANDING_VIEW))
        .flatMap(({ fileName, imports }) => [fileName, ...imports])
        .filter((file) => !html.includes(file));
      const fetched = files.filter((file) => WORKER.test(file) || LANDING_DATA.test(file));
      return [
        ...scripts.map((file) => link(file, { rel: "modulepreload", crossorigin: true })),
        // A page's preloads are not shared with its workers, but the browser's cache is.
        ...[...new Set(fetched.flatMap((file) => withNeeds(file, bundle)))].map((file) =>
          link(file, { rel: "prefetch" }),
        ),
      ];
    },
  };
}
