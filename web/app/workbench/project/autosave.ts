import { signal } from "@preact/signals";
import { type Project, projectName } from "./project.ts";
import { isStored, type Stored, save } from "./storage.ts";

export interface AutosaveEvents {
  onSaved: (stored: Stored) => void;
  /** Another tab changed or deleted the project, so this tab's version is now stored as a new one. */
  onDiverged: () => void;
}

/** Keeps one project in browser storage. Writes happen one at a time, and each takes the latest state. */
export class Autosave {
  readonly project;
  readonly stored;
  /** Why the last write failed. */
  readonly failure = signal<string>();
  readonly #deleted = signal<Project>();
  readonly #events: AutosaveEvents;
  #writing = Promise.resolve();

  constructor(project: Project, stored: Stored | undefined, events: AutosaveEvents) {
    this.project = signal(project);
    this.stored = signal(stored);
    this.#events = events;
  }

  get isSaved(): boolean {
    return this.stored.value?.project === this.project.value;
  }

  /** Whether another tab deleted the project as it now stands. It stays deleted until it is changed or kept. */
  get isDeleted(): boolean {
    return this.#deleted.value === this.project.value;
  }

  async lookForDeletion(): Promise<void> {
    const stored = this.stored.value;
    if (!stored || (await isStored(stored.id).catch(() => true)) || stored !== this.stored.value) return;
    this.#deleted.value = stored.project;
    this.stored.value = undefined;
  }

  keep(): Promise<void> {
    this.#deleted.value = undefined;
    return this.flush();
  }

  flush(): Promise<void> {
    this.#writing = this.#writing.then(() => this.#write());
    return this.#writing;
  }

  async #write(): Promise<void> {
    if (this.isSaved || this.isDeleted) return;
    try {
      let stored = await save(this.project.value, this.stored.value);
      if (!stored) {
        this.stored.value = undefined;
        this.project.value = { ...this.project.value, name: `${projectName(this.project.value)} (copy)` };
        stored = (await save(this.project.value)) as Stored;
        this.#events.onDiverged();
      }
      this.stored.value = stored;
      this.failure.value = undefined;
      this.#events.onSaved(stored);
    } catch (error) {
      this.failure.value =
        (error as Error | null)?.name === "QuotaExceededError"
          ? "This browser's storage is full."
          : `This browser refused to store it (${(error as Error | null)?.message ?? "no reason given"}).`;
    }
  }
}
