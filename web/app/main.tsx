import { render } from "preact";
import { simd } from "wasm-feature-detect";
import * as format from "./kit/format.ts";
import { followAddress } from "./kit/location.ts";
import { followTheme } from "./kit/theme.ts";
import { App } from "./shell/App.tsx";
import { routes } from "./shell/routes.ts";
import { Unsupported } from "./shell/Unsupported.tsx";
import { library, runLibraryIn } from "./worker/client.ts";
import "./styles/base.css";
import "./styles/article.css";
import "./styles/controls.css";
import "./styles/figures.css";

runLibraryIn(() => new Worker(new URL("./library.worker.ts", import.meta.url), { type: "module" }));
// Starts the worker and compiles the wasm while the view is still loading. The view reports any failure.
const warmedUp = library.heapBytes().catch(() => {});
followTheme();
followAddress(routes);
simd()
  .catch(() => false)
  .then((isSupported) => {
    document.getElementById("not-started")?.remove();
    render(isSupported ? <App warmedUp={warmedUp} /> : <Unsupported />, document.getElementById("app") as HTMLElement);
    // The first formatted number is slow, so it is made while the page waits for the worker anyway.
    setTimeout(() => format.list([format.count(0)]));
  });
