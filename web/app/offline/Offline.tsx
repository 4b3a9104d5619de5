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

/** Reloads into the new version, unless work is unsaved or another tab is open. */
function switchTo(waiting: ServiceWorker, onRefused: (reason: string) => void): void {
  // Asked first: a reader who stayed at the browser's own warning would be left on a version whose files are gone.
  if (!dispatchEvent(new Event("beforeunload", { cancelable: true }))) {
    onRefused("Some of your work is not saved. Download it first.");
    return;
  }
  if (waiting.state !== "installed") {
    location.reload();
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isAlone }) => {
    if (!isAlone) onRefused("Close Credence’s other tabs first.");
  };
  waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting.postMessage("take over", [port2]);
}

/** Says when the page works offline, and offers a new version. It never reloads unasked. */
export function Offline({ after }: { after: Promise<unknown> }) {
  const [isReady, setReady] = useState(false);
  const [waiting, setWaiting] = useState<ServiceWorker>();
  const [refusal, setRefusal] = useState<string>();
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
          <span>{refusal ?? "A new version of Credence is ready."}</span>
          <button type="button" class="quiet" onClick={() => setWaiting(undefined)}>
            Later
          </button>
          <button type="button" onClick={() => switchTo(waiting, setRefusal)}>
            Reload
          </button>
        </div>
      )}
    </>
  );
}
