import type { HtmlTagDescriptor, Plugin } from "vite";

const LANDING_VIEW = "studies/prior/Study.tsx";
/** What the worker will ask for. A page's preloads are not shared with workers, but the browser's cache is. */
const FOR_THE_WORKER = /\/(library\.worker-.*\.js|regression-.*\.(js|wasm))$/;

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
      return [
        ...scripts.map((file) => link(file, { rel: "modulepreload", crossorigin: true })),
        ...files
          .filter((file) => FOR_THE_WORKER.test(file) || /\/iris-.*\.npz$/.test(file))
          .map((file) => link(file, { rel: "prefetch" })),
      ];
    },
  };
}
