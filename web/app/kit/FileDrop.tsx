import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  hint?: string;
  accept?: string;
  onFile(file: File): void;
}

/** A file chooser that also takes a file dropped anywhere on the page. Show one at a time. */
export function FileDrop({ label, hint, accept, onFile }: Props) {
  const [isDragging, setDragging] = useState(false);
  const receive = useRef(onFile);
  receive.current = onFile;

  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      const file = event.dataTransfer.files[0];
      if (event.type === "drop" && file) receive.current(file);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // So that choosing the same file again, once it is mended, counts as a change.
    input.value = "";
    if (file) onFile(file);
  };

  return (
    <label class={isDragging ? "file-drop dragging" : "file-drop"}>
      <input type="file" class="visually-hidden" accept={accept} onChange={(event) => choose(event.currentTarget)} />
      <b>{label}</b> {hint && <small>{hint}</small>}
    </label>
  );
}
