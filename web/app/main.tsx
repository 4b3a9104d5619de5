import { render } from "preact";
import { simd } from "wasm-feature-detect";
import { App } from "./shell/App.tsx";
import { followAddress } from "./shell/location.ts";
import { routes } from "./shell/routes.ts";
import { followTheme } from "./shell/theme.ts";
import { Unsupported } from "./shell/Unsupported.tsx";
import { connect } from "./worker/client.ts";
import "./styles/base.css";
import "./styles/article.css";
import "./styles/controls.css";
import "./styles/figures.css";

connect();
followTheme();
followAddress(routes[0]?.path ?? "");
simd()
  .catch(() => false)
  .then((isSupported) => {
    document.getElementById("not-started")?.remove();
    render(isSupported ? <App /> : <Unsupported />, document.getElementById("app") as HTMLElement);
  });
