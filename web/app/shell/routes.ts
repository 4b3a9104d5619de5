import type { ComponentType } from "preact";

export interface Route {
  path: string;
  /** In the navigation. */
  label: string;
  /** In the browser's tab. */
  title: string;
  load(): Promise<{ default: ComponentType }>;
}

/** In the order of the navigation. The first is the landing view. */
export const routes: Route[] = [
];
