import { render } from "preact";
import { App } from "./shell/App.tsx";
import { followAddress } from "./shell/location.ts";
import { routes } from "./shell/routes.ts";
import { followTheme } from "./shell/theme.ts";
import { connect } from "./worker/client.ts";
import "./styles/base.css";
import "./styles/article.css";
import "./styles/controls.css";
import "./styles/figures.css";

connect();
followTheme();
followAddress(routes[0]?.path ?? "");
render(<App />, document.getElementById("app") as HTMLElement);
