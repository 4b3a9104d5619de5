import { useEffect, useRef } from "preact/hooks";
import { ActionButton } from "../../kit/inputs.tsx";
import { autosave, downloadProject, type Notice, notice, refreshStoredProjects } from "../project/workspace.ts";

function NoticeBanner({ text, isError, undo }: Notice) {
  const banner = useRef<HTMLDivElement>(null);
  useEffect(() => banner.current?.scrollIntoView({ block: "nearest" }), [text]);
  const close = (action?: () => void) => () => {
    notice.value = undefined;
    action?.();
  };
  return (
    <div ref={banner} class={isError ? "error" : "cancelled"} role="alert">
      <span>{text}</span>
      <div class="buttons">
        {undo && (
          <button type="button" onClick={close(undo)}>
            Undo
          </button>
        )}
        <button type="button" onClick={close()}>
          Dismiss
        </button>
      </div>
    </div>
  );
}

export function Banners() {
  const failure = autosave.value?.failure.value;
  return (
    <>
      {failure && (
        <div class="error" role="alert">
          <span>
            Your latest work is only in this tab. {failure} Download the project to keep it, or delete others under
            Projects to make room.
          </span>
          <div class="buttons">
            <ActionButton work={() => downloadProject()}>Download it</ActionButton>
            <button type="button" onClick={() => autosave.value?.flush().then(refreshStoredProjects)}>
              Try again
            </button>
          </div>
        </div>
      )}
      {autosave.value?.isDeleted && (
        <div class="cancelled" role="alert">
          <span>This project was deleted elsewhere, and is now only in this tab. Changing it stores it again.</span>
          <button type="button" onClick={() => autosave.value?.keep().then(refreshStoredProjects)}>
            Store it again
          </button>
        </div>
      )}
      {notice.value && <NoticeBanner {...notice.value} />}
    </>
  );
}

export function SaveState() {
  const { isSaved, isDeleted, failure } = autosave.value ?? {};
  return (
    <small class="save-state">
      {isSaved ? "Saved in this browser" : isDeleted || failure?.value ? "Not saved" : "Saving…"}
    </small>
  );
}
