import { clientsClaim } from "workbox-core";
import { addPlugins, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { CONTENT_SECURITY_POLICY } from "./policy.ts";

// TypeScript cannot load its worker types beside the DOM's, so these are the few that are used.
declare const self: EventTarget & {
  __WB_MANIFEST: PrecacheEntry[];
  registration: { scope: string };
  clients: { matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
};

// A worker takes its policy from a header, not from the page, and static hosts cannot send one.
addPlugins([
  {
    async handlerWillRespond({ response }) {
      const headers = new Headers(response.headers);
      headers.set("Content-Security-Policy", CONTENT_SECURITY_POLICY);
      return new Response(response.body, { status: response.status, headers });
    },
  },
]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// Taking over deletes the old version's files, which any other open tab still needs.
self.addEventListener("message", async (event) => {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1;
  (event as MessageEvent).ports[0]?.postMessage(isAlone);
  if (isAlone) await self.skipWaiting();
});
