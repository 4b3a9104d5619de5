import { useEffect, useState } from "preact/hooks";

/** Storing every file can wait until the first answer has had the network to itself. */
const REGISTER_DELAY_MS = 1000;

async function register(onReady: () => void, onUpdate: (waiting: ServiceWorker) => void): Promise<void> {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register("./service-worker.js");
  const watch = () => {
    registration.installing?.addEventListener("statechange", watch);
    if (registration.waiting && registration.active) onUpdate(registration.waiting);
  };
  registration.addEventListener("updatefound", watch);
  watch();
  serviceWorker.addEventListener("controllerchange", onReady);
  if (serviceWorker.controller) onReady();
}

/** Reloads into the new version, unless another tab is open. */
function switchTo(waiting: ServiceWorker, onRefused: () => void): void {
  if (waiting.state !== "installed") {
    location.reload();
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isAlone }) => {
    if (!isAlone) onRefused();
  };
  waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting.postMessage("take over", [port2]);
}

/** Says when the page works offline, and offers a new version. It never reloads unasked. */
export function Offline({ after }: { after: Promise<unknown> }) {
  const [isReady, setReady] = useState(false);
  const [waiting, setWaiting] = useState<ServiceWorker>();
  const [isRefused, setRefused] = useState(false);
  useEffect(() => {
    // Where service workers are not allowed, such as over plain HTTP, the page still works online.
    const start = () => register(() => setReady(true), setWaiting).catch(() => {});
    after.then(() => setTimeout(start, REGISTER_DELAY_MS));
  }, [after]);

  return (
    <>
      {isReady && " It now works offline too."}
      {waiting && (
        <div class="toast" role="status">
          <span>{isRefused ? "Close Credence’s other tabs first." : "A new version of Credence is ready."}</span>
          <button type="button" class="quiet" onClick={() => setWaiting(undefined)}>
            Later
          </button>
          <button type="button" onClick={() => switchTo(waiting, () => setRefused(true))}>
            Reload
          </button>
        </div>
      )}
    </>
  );
}
